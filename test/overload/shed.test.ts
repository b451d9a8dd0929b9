import { AsyncLocalStorage } from 'node:async_hooks'
import { once } from 'node:events'
import { connect } from 'node:http2'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { gate } from '../http/gate.js'
import { until } from '../http/until.js'
import { apps, getOf, postOf } from './apps.js'

const ONE = { concurrency: 1, maxWait: '300ms' }
const PATIENT = { concurrency: 1, maxWait: '20s' }

function spin(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end; );
}

describe.each(apps)('$name', { timeout: 30_000 }, ({ name, start, answering }) => {
  /** An app whose `/hold` works until `release` is called. */
  async function holding(options, setup = {}, answer = () => 'ok') {
    const { open, opened } = gate()
    const app = await start(options, ({ url }) => (url === '/hold' ? opened.then(answer) : answer()), setup)
    const untilHeld = () => until(() => expect(app.handled).toContain('/hold'))
    async function hold() {
      const client = await app.open('/hold')
      await untilHeld()
      return client
    }
    return { ...app, release: open, hold, untilHeld }
  }

  test('a request that gets no turn has a 503, and the next passes once there is room', async () => {
    const app = await holding(ONE)
    await app.hold()
    const { status, headers, text } = await app.get()
    expect([status, headers['retry-after'], headers['content-type']]).toEqual([503, '1', 'application/problem+json'])
    expect(JSON.parse(text).type).toMatch(/#temporary-reduced-capacity$/)
    app.release()
    expect(await app.statuses(3)).toEqual([200, 200, 200])
  })

  test('skip passes a request, and handler writes the refusal', async () => {
    const handler = answering('busy')
    const app = await holding({ ...ONE, skip: async ({ url }) => url === '/health', handler })
    await app.hold()
    expect(await app.get('/health')).toMatchObject({ status: 200 })
    expect(await app.get()).toMatchObject({ status: 503, text: 'busy' })
  })

  test('higher priority goes first, equals go in order, and each keeps its AsyncLocalStorage context', async () => {
    const storage = new AsyncLocalStorage()
    const contexts = []
    const app = await holding(
      { ...PATIENT, priority: ({ url }) => (url === '/paid' ? 1 : undefined) },
      { around: (request, next) => storage.run(request.url, next) },
      () => String(contexts.push(storage.getStore())),
    )
    await app.hold()
    for (const path of ['/a', '/b', '/paid']) await app.open(path)
    app.release()
    await until(() => expect(contexts).toEqual(['/hold', '/paid', '/a', '/b']))
    expect(app.handled).toEqual(contexts)
  })

  test('priority is not called for a request that passes at once', async () => {
    const priority = vi.fn(() => 0)
    const app = await start({ priority }, () => 'ok')
    await app.get()
    await until(async () => {
      // Requests that follow each other closely can keep the event loop from resting, and then they wait.
      await setTimeout(25)
      priority.mockClear()
      await app.get()
      expect(priority).not.toHaveBeenCalled()
    })
  })

  test.each([() => 'high', () => Promise.reject()])('a priority that fails is an error: %s', async (priority) => {
    const app = await holding({ ...ONE, priority: (request) => (request.url === '/' ? priority() : 0) })
    await app.hold()
    expect([(await app.get()).status, app.handled]).toEqual([500, ['/hold']])
  })

  test.each([{ priority: 1 }, { skip: true }, { handler: 'busy' }, { limit: 5 }, { maxWait: 'soon' }])(
    '%o is refused at start-up',
    (options) => expect(start(options, () => 'ok')).rejects.toThrow(Object.keys(options)[0]),
  )

  test('a queued client that leaves is dropped', async () => {
    const app = await holding(PATIENT)
    await app.hold()
    await (await app.open('/gone')).leave()
    app.release()
    await app.get()
    expect(app.handled).toEqual(['/hold', '/'])
  })

  // An Express handler that sends nothing gives no sign that it has ended.
  test.each(name.startsWith('Express') ? ['late'] : ['late', undefined])(
    'after a hang-up a request counts until its handler ends with %s',
    async (answer) => {
      let calls = 0
      const app = await holding(ONE, {}, () => (calls++ === 0 ? answer : 'ok'))
      await (await app.hold()).leave()
      expect(await app.statuses(1)).toEqual([503])
      app.release()
      expect(await app.statuses(1)).toEqual([200])
    },
  )

  test('a middleware that is mounted twice counts once', async () => {
    const app = await holding(ONE, { mounts: 2 })
    expect(await app.statuses(2)).toEqual([200, 200])
  })

  test('a dry run sheds nothing', async () => {
    const app = await holding({ ...ONE, dryRun: true })
    await app.hold()
    expect(await app.statuses(2)).toEqual([200, 200])
  })

  test('a shutdown turns the queue away and closes its connections', async () => {
    const shutdown = new AbortController()
    const app = await holding({ ...PATIENT, signal: shutdown.signal })
    await app.hold()
    const socket = app.send(getOf('/queued'))
    await until(() => expect(app.arrived).toContain('/queued'))
    shutdown.abort()
    expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 503.*connection: close/is)
  })

  test('500 open event streams shed nobody else', async () => {
    const app = await start(PATIENT, ({ url, response, takeOver }) => {
      if (url !== '/events') return 'ok'
      takeOver()
      response.statusCode = 200
      response.setHeader('Content-Type', 'text/event-stream').write('data: hello\n\n')
    })
    const greetings = await Promise.all(Array.from({ length: 500 }, () => once(app.send(getOf('/events')), 'data')))
    expect(greetings.filter((greeting) => String(greeting).startsWith('HTTP/1.1 200'))).toHaveLength(500)
    expect(await app.statuses(3)).toEqual([200, 200, 200])
  })

  test('500 clients who trickle their bodies shed nobody else, and their bodies arrive whole', async () => {
    const bodies = []
    const app = await start(PATIENT, ({ url, body }) => String(url === '/upload' && bodies.push(body)))
    const sockets = Array.from({ length: 500 }, () => app.send(`${postOf('/upload', 'Content-Length: 4')}ab`))
    await until(() => expect(app.arrived).toHaveLength(500))
    expect(await app.statuses(3)).toEqual([200, 200, 200])
    for (const socket of sockets) socket.write('cd')
    await until(() => expect(bodies).toEqual(Array(500).fill('abcd')))
  })

  test.each([
    ['Content-Length: 2', 'a', 'b'],
    ['Transfer-Encoding: chunked', '1\r\na\r\n', '0\r\n\r\n'],
  ])('with %s a request counts once its body is complete', async (framing, first, rest) => {
    const app = await holding(ONE)
    const socket = app.send(postOf('/hold', framing) + first)
    await until(() => expect(app.arrived).toContain('/hold'))
    expect(await app.statuses(1)).toEqual([200])
    socket.write(rest)
    await app.untilHeld()
    expect(await app.statuses(1)).toEqual([503])
    const refusal = await once(app.send(postOf('/', framing) + first), 'data')
    expect(String(refusal)).toMatch(/^HTTP\/1.1 503/)
    app.release()
    expect(await app.statuses(1)).toEqual([200])
  })

  test('CPU-bound overload serves the higher priority first', async () => {
    const priority = ({ url }) => (url === '/paid' ? 1 : 0)
    const app = await start({ priority, maxWait: '20s' }, () => String(spin(10)))
    app.send(getOf('/free').repeat(40) + getOf('/paid').repeat(10))
    await until(() => expect(app.handled).toHaveLength(50))
    // The first few pass before the loop counts as saturated.
    expect(app.handled.lastIndexOf('/paid')).toBeLessThan(15)
  })

  test('a flood that never leaves the event loop a quiet turn still lets work through', async () => {
    const app = await start({}, () => String(spin(2)))
    const socket = app.send(getOf('/')).resume()
    const deadline = performance.now() + 10_000
    while (app.handled.length < 60 && performance.now() < deadline) {
      socket.write(getOf('/').repeat(2))
      spin(1)
      await new Promise(setImmediate)
    }
    expect(app.handled.length).toBeGreaterThanOrEqual(60)
    expect(app.arrived.length).toBeGreaterThan(app.handled.length)
  })

  test.skipIf(name.startsWith('Express'))('HTTP/2 requests count until their headers are sent', async () => {
    const app = await holding(ONE, { http2: true })
    const session = connect(app.url)
    onTestFinished(() => session.destroy())
    const status = async (path) => (await once(session.request({ ':path': path }).resume(), 'response'))[0][':status']
    const held = status('/hold')
    await app.untilHeld()
    expect(await status('/')).toBe(503)
    app.release()
    expect([await held, await status('/')]).toEqual([200, 200])
  })
})
