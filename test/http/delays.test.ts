import { createHook } from 'node:async_hooks'
import { connect } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { freezeClock } from './clock.js'
import { frameworks } from './frameworks.js'
import { gate } from './gate.js'

// With the clock stopped, the nth request of a leaky bucket is delayed by exactly n - 1 intervals of real time.
freezeClock()

const oneEvery = (window, options) => ({ algorithm: 'leaky-bucket', limit: 1, window, burst: 3, ...options })

/** Node's timers run on the event loop's cached time, so by a finer clock they can fire a little early. */
const TIMER_SLACK = 10

/** The live timers of at least that length. */
function watchTimers(atLeast) {
  const timers = new Set()
  const hook = createHook({
    init(id, type, _trigger, resource) {
      if (type === 'Timeout' && resource._idleTimeout >= atLeast) timers.add(id)
    },
    destroy: (id) => timers.delete(id),
  }).enable()
  onTestFinished(() => hook.disable())
  return timers
}

describe.each(frameworks)('$name: delayed requests', ({ start, seesNode }) => {
  test.each([
    ['a leaky bucket', oneEvery(60)],
    ['a token bucket with maxWait', { limit: 1, window: 60, maxWait: 120 }],
  ])('%s holds each request for its delayMs, and denies what does not fit', async (_kind, options) => {
    const handle = ({ decision }) => ({ delayMs: decision.delayMs, handledAt: performance.now() })
    const app = await start({ limiters: [options], routes: [{ path: '/', handle }] })
    for (const delayMs of [0, 60, 120]) {
      const sentAt = performance.now()
      const { body } = await app.get()
      expect(body.delayMs).toBe(delayMs)
      expect(body.handledAt - sentAt).toBeGreaterThan(delayMs - TIMER_SLACK)
    }
    expect(await app.statuses(1)).toEqual([429])
  })

  // Thirty days is more than one of Node's timers can hold: it would fire at once.
  test('a request held for 30 days keeps neither other clients nor denials waiting', async () => {
    const key = (request) => request.headers['x-user']
    const app = await start({ limiters: [oneEvery('30d', { maxWait: '30d', key })] })
    await app.get('/?first')
    const held = await app.open('/?held')
    expect(await app.statusesOf([{}, { 'X-User': 'guest' }], '/?later')).toEqual([429, 200])
    expect(app.handled).toEqual(['/?first', '/?later'])
    await held.leave()
  })

  test('the handler never runs for a client that leaves during the delay', async () => {
    const app = await start({ limiters: [oneEvery(300)] })
    await app.get('/?first')
    await (await app.open('/?leaves')).leave()
    // This one is held for longer, so by its answer the delay of the one that left has run out.
    await app.get('/?stays')
    expect(app.handled).toEqual(['/?first', '/?stays'])
    expect(app.errors).toEqual([])
  })

  test('the timer is cancelled when the client leaves', async () => {
    const app = await start({ limiters: [oneEvery('1h', { maxWait: '1h' })] })
    await app.get()
    const timers = watchTimers(3_000_000)
    const held = await app.open()
    await vi.waitFor(() => expect(timers.size).toBe(1), 10_000)
    await held.leave()
    await vi.waitFor(() => expect(timers.size).toBe(0), 10_000)
  })

  // Before Node 24, the server does not abort the signal of a Request that is queued behind another.
  test.runIf(seesNode)('the timer of every pipelined request is cancelled when their connection closes', async () => {
    const app = await start({ limiters: [oneEvery('1h', { maxWait: '2h' })] })
    await app.get()
    const timers = watchTimers(3_000_000)
    const socket = connect(app.server.address().port, '127.0.0.1')
    socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(2))
    await vi.waitFor(() => expect(timers.size).toBe(2), 10_000)
    socket.destroy()
    await vi.waitFor(() => expect(timers.size).toBe(0), 10_000)
    expect(app.handled).toHaveLength(1)
  })

  test('a client that left while its key was pending is not held and then served', async () => {
    const { open, opened } = gate()
    const key = async (request) => {
      if (request.url.endsWith('?leaves')) await opened
      return 'owner'
    }
    const app = await start({ limiters: [oneEvery(50, { key })] })
    await app.get('/?first')
    await (await app.open('/?leaves')).leave()
    open()
    await app.get('/?stays')
    expect(app.handled).toEqual(['/?first', '/?stays'])
  })

  test('a POST whose body has been read is not taken for a client that left', async () => {
    const app = await start({ json: true, limiters: [oneEvery(30)], routes: [{ method: 'post', path: '/' }] })
    for (const _ of [1, 2]) expect((await app.request.post('/').send({ text: 'hello' })).status).toBe(200)
  })
})
