import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createLimiter, throttle } from '@spillway/core'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { algorithms, epoch } from '../conformance/fixture.ts'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { bytes, charged, chunksOf, digest, meter } from './bytes.ts'

const leaky = { algorithm: 'leaky-bucket', limit: 10_000, window: '1s' }

/** Sends `data` through `stream`, and records what comes out and when. */
function send(stream, data, chunkSize = data.length) {
  const start = Date.now()
  const transfer = { slices: [], received: 0, tookMs: undefined }
  Readable.from(chunksOf(data, chunkSize)).pipe(stream)
  stream.on('data', (slice) => {
    transfer.slices.push(slice)
    transfer.received += slice.length
  })
  stream.on('end', () => {
    transfer.tookMs = Date.now() - start
  })
  return transfer
}

function expectWithin5Percent(actual, expected) {
  expect(actual).toBeGreaterThanOrEqual(expected * 0.95)
  expect(actual).toBeLessThanOrEqual(expected * 1.05)
}

describe('throttle', () => {
  const advance = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds)
  beforeEach(() => void vi.useFakeTimers({ now: epoch, toFake: ['setTimeout', 'clearTimeout', 'Date'] }))
  afterEach(() => void vi.useRealTimers())

  test('a stream sends what is left of a quota, although another has spent what it last saw', async () => {
    const limiter = createLimiter({ algorithm: 'fixed-window', limit: 100_000, window: '1d' })
    const stream = throttle(limiter, 'key').resume()
    stream.write(bytes(10))
    await advance(1)
    await limiter.consume('key', { cost: 50_000 })
    stream.write(bytes(65_000))
    await advance(1)
    expect(await limiter.peek('key')).toMatchObject({ remaining: 0 })
  })

  test('with warmUp, a stream starts near a third of the rate and rises to all of it', async () => {
    const transfer = send(throttle(createLimiter({ ...leaky, warmUp: '10s' }), 'key'), bytes(150_000))
    await advance(1000)
    // The rate rises evenly from 3,333 to 4,000 in the first second.
    expectWithin5Percent(transfer.received, 3750)
    await advance(9000)
    const warm = transfer.received
    await advance(2000)
    expectWithin5Percent(transfer.received - warm, 20_000)
  })

  describe.each(algorithms)('under %s', (algorithm) => {
    test.each([1, 7, 1000, 1001, 5000])('passes chunks of %i bytes unchanged, at the limit', async (chunkSize) => {
      const data = bytes(5000)
      const transfer = send(throttle(createLimiter({ algorithm, limit: 1000, window: '1s' }), 'key'), data, chunkSize)
      await advance(2999)
      expect(transfer.received).toBeLessThanOrEqual(4000)
      await advance(2500)
      expect(digest(Buffer.concat(transfer.slices))).toBe(digest(data))
      expect(transfer.tookMs).toBeGreaterThanOrEqual(3950)
    })
  })

  test.each([1, 333, 16_384, 30_000])('is even in every tenth of a second with chunks of %i', async (chunkSize) => {
    const transfer = send(throttle(createLimiter(leaky), 'key'), bytes(30_000), chunkSize)
    for (let due = 1000; due <= 30_000; due += 1000) {
      await advance(100)
      expect(Math.abs(transfer.received - due)).toBeLessThanOrEqual(500)
    }
  })

  test("sends a token bucket's burst at once, and the rest at its rate", async () => {
    const transfer = send(throttle(createLimiter({ limit: 1000, window: '1s', burst: 5000 }), 'key'), bytes(8000))
    await advance(1)
    expectWithin5Percent(transfer.received, 5000)
    await advance(4000)
    expectWithin5Percent(transfer.tookMs, 3000)
  })

  test.each([
    ['of one byte a second', { ...leaky, limit: 1 }, 101, 100_000],
    ['with a burst of one byte', { ...leaky, limit: 100, burst: 1 }, 300, 3000],
    ['that accepts no delay', { ...leaky, maxWait: 0 }, 30_000, 3000],
    ['over an hour', { ...leaky, limit: 36_000_000, window: '1h' }, 30_000, 3000],
    ['beside a daily quota', { policies: [leaky, meter] }, 30_000, 3000],
  ])('keeps a rate %s', async (_, options, length, tookMs) => {
    const transfer = send(throttle(createLimiter(options), 'key'), bytes(length))
    await advance(tookMs * 2)
    expectWithin5Percent(transfer.tookMs, tookMs)
  })

  test('charges text by its bytes', async () => {
    const limiter = createLimiter(meter)
    expect(String(await buffer(throttle(limiter, 'key').end('é€😀')))).toBe('é€😀')
    expect(await charged(limiter)).toBe(9)
  })

  test.each(['leaky-bucket', 'token-bucket'])('shares a %s evenly among the streams of a key', async (algorithm) => {
    const limiter = createLimiter({ ...leaky, algorithm, burst: 1000 })
    const [first, second, other] = ['key', 'key', 'other'].map((key) => send(throttle(limiter, key), bytes(50_000)))
    await advance(11_000)
    expectWithin5Percent(first.tookMs, 10_000)
    expectWithin5Percent(second.tookMs, 10_000)
    expectWithin5Percent(other.tookMs, 5000)
  })

  test.each([100, 1000, 2_000_000])('stops charging while nobody reads chunks of %i', async (chunkSize) => {
    const limiter = createLimiter({ policies: [{ ...leaky, limit: 1_000_000 }, meter] })
    const data = bytes(2_000_000)
    const stream = Readable.from(chunksOf(data, chunkSize)).pipe(throttle(limiter, 'key'))
    await advance(60_000)
    expect(await charged(limiter, 'key', { plan: meter })).toBeLessThan(200_000)
    const received = buffer(stream)
    await advance(3000)
    expect(digest(await received)).toBe(digest(data))
    expect(await charged(limiter, 'key', { plan: meter })).toBe(data.length)
  })

  test("gives a stalled stream's share to the others", async () => {
    const limiter = createLimiter({ ...leaky, limit: 1_000_000 })
    throttle(limiter, 'key').end(bytes(3_000_000))
    const transfer = send(throttle(limiter, 'key'), bytes(3_000_000))
    await advance(4000)
    expectWithin5Percent(transfer.tookMs, 3000)
  })

  test('serves a reader that asks for more than the stream buffers', async () => {
    const data = bytes(300_000)
    const stream = throttle(createLimiter(meter), 'key').end(data)
    const pieces = []
    stream.on('readable', () => {
      for (let piece = stream.read(100_000); piece; piece = stream.read(100_000)) pieces.push(piece)
    })
    await advance(1000)
    expect(digest(Buffer.concat(pieces))).toBe(digest(data))
  })

  test.each(algorithms)('leaves no timer and sends no more once destroyed in a wait: %s', async (algorithm) => {
    const limiter = createLimiter({ ...leaky, algorithm })
    const failed = vi.fn()
    const stream = throttle(limiter, 'key').on('error', failed)
    const transfer = send(stream, bytes(100_000))
    await advance(500)
    const { received } = transfer
    stream.destroy()
    await advance(0)
    expect(vi.getTimerCount()).toBe(0)
    await advance(20_000)
    expect(transfer.received).toBe(received)
    expect(failed).not.toHaveBeenCalled()
  })

  test('goes on when the stream ahead of it is destroyed', async () => {
    const limiter = createLimiter(leaky)
    const ahead = throttle(limiter, 'key')
    send(ahead, bytes(100_000))
    const transfer = send(throttle(limiter, 'key'), bytes(30_000))
    await advance(1000)
    ahead.destroy()
    await advance(3000)
    expectWithin5Percent(transfer.tookMs, 3500)
  })

  test.each(algorithms)('fails rather than waits for ever under a limit of 0: %s', async (algorithm) => {
    const stream = throttle(createLimiter({ algorithm, limit: 0 }), 'key').end('x')
    await expect(buffer(stream)).rejects.toMatchObject({ code: 'SPILLWAY_NEVER_ADMITTED' })
  })

  test.each([
    ['a named plan', 'pro', 1000],
    ["a customer's own plan", { ...leaky, limit: 20_000 }, 2500],
    ['an empty plan', [], 0],
  ])('follows %s', async (_, plan, tookMs) => {
    const limiter = createLimiter({ ...leaky, plans: { pro: { ...leaky, limit: 50_000 } } })
    const transfer = send(throttle(limiter, 'key', { plan }), bytes(50_000))
    await advance(6000)
    expectWithin5Percent(transfer.tookMs, tookMs)
  })

  test('starts no block by waiting', async () => {
    const limiter = createLimiter({ limit: 1000, window: '1s', blockFor: '1h' })
    const transfer = send(throttle(limiter, 'key'), bytes(3000))
    await advance(3000)
    expectWithin5Percent(transfer.tookMs, 2000)
  })

  test('refuses bad arguments', () => {
    expect(() => throttle({}, 'key')).toThrow(/limiter/)
    expect(() => throttle(createLimiter(), 7)).toThrow(/key/)
    expect(() => throttle(createLimiter(), 'key', { cost: 2 })).toThrow(/cost/)
  })
})

describeRedis('throttle on Redis', () => {
  const redis = useRedis()

  test.each(algorithms)('shares one rate between instances: %s', async (algorithm) => {
    const { instance } = redis.instances()
    const data = bytes(25_000)
    const start = Date.now()
    const download = () => buffer(throttle(instance({ algorithm, limit: 10_000, window: 100 }), 'key').end(data))
    expect((await Promise.all([download(), download()])).map(digest)).toEqual([digest(data), digest(data)])
    expect(Date.now() - start).toBeGreaterThanOrEqual(300)
  })

  test('charges each byte once, without a call for each tiny chunk', async () => {
    const limiter = redis.instances().instance(meter)
    const data = bytes(20_000)
    const calls = await redis.scriptCalls(async () => {
      expect(digest(await buffer(Readable.from(chunksOf(data, 1)).pipe(throttle(limiter, 'key'))))).toBe(digest(data))
    })
    expect(calls).toBeLessThan(200)
    expect(await charged(limiter)).toBe(data.length)
  })
})
