import { expect, onTestFinished, test, vi } from 'vitest'
import { algorithms, countAdmitted, epoch, hour } from '../conformance/fixture.ts'
import { together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('a key that was just denied', () => {
  const redis = useRedis()
  const policy = { algorithm: 'fixed-window', limit: 5, window: '1h' }

  /** A limiter with 1 unit left, which has denied a call of cost 2. */
  async function denied(options = {}) {
    const clock = { now: epoch }
    const { instance } = redis.instances({ clock: () => clock.now })
    const limiter = instance({ ...policy, ...options })
    await limiter.consume('key', { cost: 4 })
    expect((await limiter.consume('key', { cost: 2 })).allowed).toBe(false)
    return { limiter, clock, instance }
  }

  test.each(algorithms)('barely reaches Redis in a flood: %s', async (algorithm) => {
    const limiter = redis.instances().instance({ algorithm, limit: 1, window: '365d' })
    await limiter.consume('key')
    const scriptCalls = await redis.scriptCalls(async () => expect(await countAdmitted(limiter, 2000)).toBe(0))
    expect(scriptCalls).toBeGreaterThan(0)
    expect(scriptCalls).toBeLessThan(20)
  })

  test.each(['fixed-window', 'sliding-window', 'sliding-window-counter'])(
    'barely reaches Redis from instances whose limits differ: %s',
    async (algorithm) => {
      const { instance } = redis.instances({ clock: () => epoch })
      const limiters = [10, 5, 0].map((limit) => instance({ algorithm, limit, window: '365d' }))
      await limiters[0].consume('key', { cost: 10 })
      const scriptCalls = await redis.scriptCalls(async () => {
        for (let turn = 0; turn < 50; turn++)
          for (const limiter of limiters) expect((await limiter.consume('key')).allowed).toBe(false)
      })
      expect(scriptCalls).toBeLessThan(20)
      expect((await limiters[0].peek('key')).policies).toMatchObject([{ used: 10 }])
    },
  )

  test('is told a wait that counts down', async () => {
    const { limiter, clock } = await denied()
    clock.now += 400
    expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ retryAfterMs: hour - 400, resetMs: hour - 400 })
  })

  test('is admitted for a cheaper call', async () => {
    const { limiter } = await denied()
    expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 0 })
  })

  test.each([
    ['named', 'pro'],
    ["customer's own", { ...policy, limit: 10 }],
  ])('is admitted under a larger %s plan', async (_, plan) => {
    const { limiter } = await denied({ plans: { pro: { ...policy, limit: 10 } } })
    expect(await limiter.consume('key', { cost: 2, plan })).toMatchObject({ allowed: true, remaining: 4 })
  })

  test('is admitted as soon as its wait is over', async () => {
    const { limiter, clock } = await denied({ window: 300 })
    clock.now += 300
    expect((await limiter.consume('key', { cost: 2 })).allowed).toBe(true)
  })

  test('is admitted at once after a reset, even one that overlaps a denial', async () => {
    const { limiter } = await denied()
    await Promise.all([limiter.consume('key', { cost: 3 }), limiter.reset('key')])
    expect((await limiter.consume('key', { cost: 3 })).allowed).toBe(true)
  })

  test("is admitted a second after another instance's reset", async () => {
    const { limiter, clock, instance } = await denied()
    await instance(policy).reset('key')
    clock.now += 1000
    expect((await limiter.consume('key', { cost: 2 })).allowed).toBe(true)
  })

  test("is admitted after another instance's reset on Redis's own clock too", async () => {
    const { instance } = redis.instances()
    const limiter = instance(policy)
    expect(await countAdmitted(limiter, 6)).toBe(5)
    await instance(policy).reset('key')
    await vi.waitFor(async () => expect((await limiter.consume('key')).allowed).toBe(true), 5000)
  })

  test('is forgotten after 10,000 other keys are denied', async () => {
    // Real time stands still, so that only the bound can drop a denial.
    const frozen = vi.spyOn(performance, 'now').mockReturnValue(performance.now())
    onTestFinished(() => frozen.mockRestore())
    const { limiter } = await denied()
    const deny = (key) => limiter.consume(key, { cost: 6 })
    await together(10_001, (index) => deny(`key-${index}`))
    expect(await redis.scriptCalls(() => deny('key-10000'))).toBe(0)
    expect(await redis.scriptCalls(() => deny('key-0'))).toBe(1)
  })
})
