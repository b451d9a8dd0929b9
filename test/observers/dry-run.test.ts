import { createServer } from 'node:http'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createLimiter, limitConnections, throttle } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { expectThrown } from '../core/thrown.ts'
import { listen } from '../http/client.ts'
import { freezeClock } from '../http/clock.ts'
import { gate } from '../http/gate.ts'
import { apps } from '../traffic/apps.ts'
import { bytes, charged, chunksOf, digest } from '../traffic/bytes.ts'
import { hourly, spend } from './calls.ts'
import { recorder } from './recorder.ts'

const clock = freezeClock()

/** Live, this holds a second call for most of an hour, so a test that was delayed would time out. */
const slow = { algorithm: 'leaky-bucket', limit: 2, window: '1h', maxWait: '1h' }

function dry(options) {
  const heard = recorder()
  return { ...heard, options: { ...options, dryRun: true, observers: [heard.observer] } }
}

describe('a dry run', () => {
  test.each(algorithms)('of %s reports what the live limiter decides, but admits at once', (algorithm) => {
    const policy = { algorithm, limit: 5, window: '1s', blockFor: '1500ms' }
    const [live, trial] = [createLimiter(policy), createLimiter({ ...policy, dryRun: true })]
    const outcomes = new Set()
    for (let call = 0; call < 200; call++) {
      clock.advance((call * 37) % 300)
      const [real, tried] = [live, trial].map((limiter) => limiter.consumeSync('key', { cost: call % 4 }))
      expect({ ...tried }).toEqual({ ...real, allowed: true, wouldDeny: !real.allowed, retryAfterMs: 0, delayMs: 0 })
      expect(real.wouldDeny).toBe(false)
      outcomes.add(real.allowed)
    }
    expect(outcomes.size).toBe(2)
  })

  test('shows in peek, and admits a blocked key', async () => {
    const limiter = createLimiter({ dryRun: true })
    await limiter.block('key', '1m')
    expect(await limiter.peek('key')).toMatchObject({ allowed: true, wouldDeny: true })
    expect(await limiter.consume('key')).toMatchObject({ allowed: true, wouldDeny: true })
  })

  test('neither settles nor releases a call that it would deny', async () => {
    const limiter = createLimiter({ dryRun: true, policies: [hourly(9), { algorithm: 'concurrency', limit: 1 }] })
    const [held, excess] = spend(limiter, 2)
    await Promise.all([excess.settle(5), excess.release()])
    expect((await limiter.peek('key')).policies).toMatchObject([{ remaining: 8 }, { remaining: 0 }])
    await Promise.all([held.settle(5), held.release()])
    expect((await limiter.peek('key')).policies).toMatchObject([{ remaining: 4 }, { remaining: 1 }])
  })

  test('is true or false', () => {
    expectThrown(() => createLimiter({ dryRun: 'false' }), 'SPILLWAY_INVALID_OPTION', ['dryRun'])
  })

  test('of run starts work at once, whatever the queue or the cost', async () => {
    const { options, wouldDeny } = dry(slow)
    const limiter = createLimiter(options)
    const work = (decision) => decision.wouldDeny
    const results = await Promise.all([1, 1, 1, 99].map((cost) => limiter.run('key', work, { cost, maxQueue: 0 })))
    expect(results).toEqual([false, false, true, true])
    expect(wouldDeny()).toEqual(results)
  })

  test('of run works past a concurrency limit, and releases', async () => {
    const limiter = createLimiter({ algorithm: 'concurrency', limit: 1, dryRun: true })
    const { open, opened } = gate()
    await Promise.all([limiter.run('key', () => opened), limiter.run('key', open)])
    expect(await charged(limiter)).toBe(0)
  })

  test.each([
    [0, [true, true, true]],
    [2000, [false, false, true]],
  ])('of throttle passes every byte at a limit of %i', async (limit, expected) => {
    const { options, wouldDeny } = dry({ ...slow, limit })
    const data = bytes(3000)
    const stream = throttle(createLimiter(options), 'key')
    const received = buffer(stream)
    for (const chunk of chunksOf(data, 1000)) await new Promise((resolve) => stream.write(chunk, resolve))
    stream.end()
    expect(digest(await received)).toBe(digest(data))
    expect(wouldDeny()).toEqual(expected)
  })

  test.each(apps)('of bandwidth holds no body back in $name', async ({ start }) => {
    const { options, events, wouldDeny } = dry({ limit: 1000, window: '1h' })
    const data = bytes(300_000)
    const handle = () => Readable.from(chunksOf(data, 5000), { objectMode: false })
    const app = await start([{ bandwidth: options }], { handle })
    expect(digest((await app.get()).body)).toBe(digest(data))
    expect(events.reduce((sum, { cost }) => sum + cost, 0)).toBe(data.length)
    expect(wouldDeny()).toContain(true)
  })

  test('of limitConnections neither closes nor delays one', async () => {
    const { options, wouldDeny } = dry(slow)
    const server = createServer((_request, response) => response.setHeader('Connection', 'close').end())
    limitConnections(server, options)
    expect(await (await listen(server)).statuses(3)).toEqual([200, 200, 200])
    expect(wouldDeny()).toEqual([false, false, true])
  })
})
