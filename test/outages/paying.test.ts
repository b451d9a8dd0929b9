import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import { expect, test, vi } from 'vitest'
import { algorithms, epoch } from '../conformance/fixture.ts'
import { seededIntegers } from '../random.mjs'
import { patience } from '../redis/failures/instance.ts'
import { admitted, describeDatabases, login, quota, usedOf } from './fleet.ts'

const minute = 60_000

describeDatabases('after an outage the store is told', ({ startFleet }) => {
  async function startWithClock(count = 1) {
    const time = { now: epoch }
    return { time, ...(await startFleet(count, { clock: () => time.now })) }
  }

  test('what three instances admitted, with no further call, and even past the limit', async () => {
    const fleet = await startFleet(3)
    const limiters = fleet.limiters(quota)
    await fleet.cut()
    for (const limiter of limiters) await admitted(limiter, 30, 'within')
    for (const limiter of limiters) await admitted(limiter, 60, 'past')
    await fleet.restore()
    const witness = fleet.witness.limiter(quota)
    await expect
      .poll(() => Promise.all([usedOf(witness, 'within'), usedOf(witness, 'past')]), patience)
      .toEqual([90, 180])
  })

  test("before a key's first decision, wherever it stands in the queue", async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    const [other] = fleet.limiters({ ...quota, name: 'other' })
    await fleet.cut()
    for (let key = 0; key < 3000; key++) await limiter.consume(`${key}`, { cost: 100 })
    await fleet.restore()
    const parts = { a: { limiter, key: '2998' }, b: { limiter: other, key: 'key' } }
    const decisions = await Promise.all([limiter.consume('2999'), consumeAll(parts), limiter.peek('2997')])
    expect(decisions).toMatchObject(decisions.map(() => ({ allowed: false, degraded: false })))
  })

  test('once, though the reply is lost and a second outage follows', async () => {
    const fleet = await startFleet(2)
    const limiters = fleet.limiters(quota)
    await fleet.cut()
    const decisions = await Promise.all(limiters.map((limiter) => limiter.consume('key', { cost: 20 })))
    for (const { link } of fleet.instances) {
      link.loseReplyTo(/once:/)
      link.restore()
      await vi.waitUntil(link.isCut, patience)
    }
    expect(await usedOf(fleet.witness.limiter(quota))).toBe(40)
    await fleet.cut()
    for (const limiter of limiters) await admitted(limiter, 5)
    await decisions[0].settle(17)
    await fleet.restore()
    for (const limiter of limiters) await limiter.peek('key')
    expect(await usedOf(limiters[0])).toBe(47)
  })

  test('of a lockout, for what is left of it, and at the length that the key has reached', async () => {
    const { time, ...fleet } = await startWithClock()
    const options = { ...login, window: '1m', blockFor: ['2m', '10m', '1h'] }
    const [limiter] = fleet.limiters(options)
    const witness = fleet.witness.limiter(options)
    await admitted(witness, 6)
    time.now += 3 * minute
    await fleet.cut()
    expect(await admitted(limiter, 9)).toBe(5)
    time.now += 1.5 * minute
    await fleet.restore()
    await expect.poll(() => witness.peek('key'), patience).toMatchObject({ allowed: false, blockedMs: 8.5 * minute })
    time.now += 9 * minute
    await admitted(witness, 6)
    expect(await witness.peek('key')).toMatchObject({ blockedMs: 60 * minute })
  })

  test('of a lockout that has ended, which still moves the key along its list', async () => {
    const { time, ...fleet } = await startWithClock()
    const options = { ...login, window: '1m', blockFor: ['2m', '10m'] }
    const [limiter] = fleet.limiters(options)
    await fleet.cut()
    await admitted(limiter, 6)
    time.now += 3 * minute
    await fleet.restore()
    expect(await admitted(limiter, 6)).toBe(5)
    expect(await limiter.peek('key')).toMatchObject({ blockedMs: 10 * minute, degraded: false })
  })

  test('of no more than fits in a bucket', async () => {
    const fleet = await startWithClock(3)
    const limiters = fleet.limiters({ limit: 60, window: '1m' })
    await fleet.cut()
    for (const limiter of limiters) expect(await admitted(limiter, 70)).toBe(60)
    await fleet.restore()
    for (const limiter of limiters) await limiter.peek('key')
    expect(await limiters[0].peek('key')).toMatchObject({ retryAfterMs: 1000, policies: [{ used: 60 }] })
  })

  test.each(['fixed-window', 'sliding-window'])(
    'when a %s was charged, even if another instance has begun it since',
    async (algorithm) => {
      const { time, ...fleet } = await startWithClock()
      const options = { algorithm, limit: 100, window: '1m' }
      const [limiter] = fleet.limiters(options)
      await fleet.cut()
      const early = await limiter.consume('key', { cost: 90 })
      time.now += 50_000
      await fleet.witness.limiter(options).consume('key')
      await fleet.restore()
      expect(await usedOf(limiter)).toBe(91)
      await early.settle(80)
      expect(await usedOf(limiter)).toBe(81)
      time.now += 10_000
      expect(await usedOf(limiter)).toBe(algorithm === 'fixed-window' ? 0 : 1)
    },
  )

  test('of slots that are still held, which their release then frees', async () => {
    const fleet = await startFleet()
    const options = { algorithm: 'concurrency', limit: 5 }
    const [limiter] = fleet.limiters(options)
    await fleet.cut()
    const [held, released] = [await limiter.consume('key', { cost: 2 }), await limiter.consume('key')]
    await released.release()
    await fleet.restore()
    expect(await limiter.peek('key')).toMatchObject({ remaining: 3, degraded: false })
    await held.release()
    expect(await usedOf(fleet.witness.limiter(options))).toBe(0)
  })

  test.each(['allow', 'deny'])("of nothing under '%s'", async (onStoreError) => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters({ ...quota, onStoreError })
    await fleet.cut()
    await admitted(limiter, 10)
    await fleet.restore()
    expect(await usedOf(limiter)).toBe(0)
  })

  test('so that a lone instance decides as if there had been no outage', { timeout: 60_000 }, async () => {
    const { time, ...fleet } = await startWithClock()
    const random = seededIntegers(20)
    const memory = memoryStore({ clock: () => time.now })
    const kinds = [...algorithms.map((algorithm) => ({ algorithm })), { algorithm: 'fixed-window', align: true }]
    const pairs = kinds.flatMap((kind) =>
      ['2s', '20s', '200s'].flatMap((window) =>
        [undefined, ['1s', '7s']].map((blockFor, index) => {
          const options = { ...kind, limit: 20, window, blockFor, name: `${JSON.stringify(kind)} ${window} ${index}` }
          return { options, real: fleet.limiters(options)[0], model: createLimiter({ ...options, store: memory }) }
        }),
      ),
    )
    const seen = { denied: 0, degraded: 0 }
    const outcomeOf = ({ allowed, blockedMs, policies: [{ used }] }) => ({ allowed, blockedMs, used })

    async function step({ options, real, model }) {
      const [cost, settled] = [1 + random(4), random(5) === 0 ? random(2) : undefined]
      const [decision, expected] = [await real.consume('key', { cost }), await model.consume('key', { cost })]
      expect(outcomeOf(decision), `${options.name} at ${time.now - epoch}`).toEqual(outcomeOf(expected))
      if (settled !== undefined) await Promise.all([decision.settle(settled), expected.settle(settled)])
      seen.denied += Number(!decision.allowed)
      seen.degraded += Number(decision.degraded)
    }

    for (let phase = 0; phase < 9; phase++) {
      await (phase % 2 === 1 ? fleet.cut() : fleet.restore())
      for (let round = 0; round < 4; round++) {
        // A sliding window's debt keeps times apart only if they differ by a 32nd of the window.
        time.now += round === 0 ? 0 : [7000, 7000, 13_000][random(3)]
        for (let call = 2 + random(7); call > 0; call--) await Promise.all(pairs.map(step))
      }
      time.now += 7000 * random(2)
    }
    expect(Math.min(seen.denied, seen.degraded)).toBeGreaterThan(500)
  })
})
