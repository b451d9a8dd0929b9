import { randomUUID } from 'node:crypto'
import { consumeAll, createLimiter } from '@spillway/core'
import { expect, test } from 'vitest'

/** What `consumeAll` does wherever its parts are kept. They take the stores of `storesOn(clock)` in turn. */
export function describeParts(storesOn) {
  function start() {
    const stores = storesOn(() => 1_700_000_000_000)
    const heard = []
    let count = 0
    function part(options, call = {}) {
      const label = count++
      const observers = [{ decision: ({ decision }) => heard.push([label, decision.allowed]) }]
      const timed = options.algorithm === 'concurrency' || options.policies ? {} : { window: '1m' }
      const store = stores[label % stores.length]
      const limiter = createLimiter({ name: randomUUID(), store, observers, ...timed, ...options })
      return { limiter, key: 'key', ...call }
    }
    return { part, heard }
  }
  const left = (parts) =>
    Promise.all(Object.values(parts).map(async ({ limiter, key }) => (await limiter.peek(key)).remaining))

  test('the tightest policy has room for the fewest calls, and policies are named by part', async () => {
    const { part } = start()
    const policies = [
      { name: 'minute', limit: 10, window: '1m' },
      { name: 'hour', limit: 50, window: '1h' },
    ]
    const whole = await consumeAll({ calls: part({ policies }), tokens: part({ limit: 1000 }, { cost: 400 }) })
    expect(whole).toMatchObject({ allowed: true, policy: 'tokens', limit: 1000, remaining: 600, degraded: false })
    expect(whole.policies.map(({ name }) => name)).toEqual(['calls.minute', 'calls.hour', 'tokens'])
  })

  test('a denial charges nothing, and only the parts that denied block or tell their observers', async () => {
    const { part, heard } = start()
    const parts = {
      roomy: part({ limit: 5, blockFor: '1d' }),
      short: part({ limit: 1 }),
      long: part({ limit: 1, blockFor: '1h' }),
    }
    await consumeAll(parts)
    expect(heard.splice(0)).toEqual([0, 1, 2].map((label) => [label, true]))
    const whole = await consumeAll(parts)
    expect(whole).toMatchObject({ allowed: false, policy: 'long', retryAfterMs: 3_600_000, blockedMs: 3_600_000 })
    expect(whole.parts.roomy).toMatchObject({ allowed: true, remaining: 4, blockedMs: 0 })
    expect(heard).toEqual([1, 2].map((label) => [label, false]))
    await whole.parts.roomy.settle(3)
    await whole.settle(0)
    expect(await left(parts)).toEqual([4, 0, 0])
  })

  test('the whole settles only to 0, and a part to any cost', async () => {
    const { part } = start()
    const parts = { calls: part({ limit: 5 }), tokens: part({ limit: 100 }, { cost: 40 }) }
    const first = await consumeAll(parts)
    await expect(first.settle(3)).rejects.toThrow('decision.parts')
    await first.parts.tokens.settle(10)
    expect(await left(parts)).toEqual([4, 90])
    const { settle } = await consumeAll(parts)
    await settle(0)
    expect(await left(parts)).toEqual([4, 90])
  })

  test('a denial takes no slot, and release frees every slot', async () => {
    const { part } = start()
    const parts = {
      one: part({ algorithm: 'concurrency', limit: 1 }),
      two: part({ algorithm: 'concurrency', limit: 2 }),
    }
    const { release } = await consumeAll(parts)
    expect((await consumeAll(parts)).allowed).toBe(false)
    expect(await left(parts)).toEqual([0, 1])
    await release()
    expect(await left(parts)).toEqual([1, 2])
  })

  test('a dry run neither denies nor keeps the others from being charged', async () => {
    const { part } = start()
    const parts = { real: part({ limit: 2 }), dry: part({ limit: 1, dryRun: true }), idle: part({ limit: 9 }) }
    await consumeAll(parts)
    expect(await consumeAll(parts)).toMatchObject({ allowed: true, wouldDeny: true, policy: 'real', remaining: 0 })
    const unused = part({ limit: 5, dryRun: true })
    expect(await consumeAll({ ...parts, unused })).toMatchObject({ allowed: false, wouldDeny: false })
    expect(await left({ ...parts, unused })).toEqual([0, 0, 7, 5])
  })

  test('dry runs alone name the part with the longest wait', async () => {
    const { part } = start()
    const parts = { short: part({ limit: 1, dryRun: true }), long: part({ limit: 1, window: '1h', dryRun: true }) }
    await consumeAll(parts)
    expect(await consumeAll(parts)).toMatchObject({ allowed: true, wouldDeny: true, retryAfterMs: 0, policy: 'long' })
  })

  test('a bare limiter is no part', async () => {
    const { limiter } = start().part({ limit: 5 })
    await expect(consumeAll({ user: limiter })).rejects.toThrow(/Part "user".*give \{ limiter, key \}/)
  })

  test('one limiter may stand for two keys, but not twice for one', async () => {
    const from = start().part({ limit: 5 })
    const parts = { from, to: { ...from, key: 'other', cost: 2 } }
    expect((await consumeAll(parts)).parts).toMatchObject({ from: { remaining: 4 }, to: { remaining: 3 } })
    await expect(consumeAll({ from, again: from })).rejects.toThrow('Parts "from" and "again"')
    expect(await left(parts)).toEqual([4, 3])
  })

  test('a key that had room in a denied call is still charged by a call of its own', async () => {
    const { part } = start()
    const parts = { spent: part({ limit: 1 }), roomy: part({ limit: 3 }) }
    await consumeAll(parts)
    await consumeAll(parts)
    expect(await parts.roomy.limiter.consume('key')).toMatchObject({ allowed: true, remaining: 1 })
    expect((await consumeAll(parts)).parts.roomy.remaining).toBe(1)
    await parts.spent.limiter.reset('key')
    expect((await consumeAll(parts)).allowed).toBe(true)
  })

  test('a part with an unlimited plan is never the tightest', async () => {
    const { part } = start()
    const whole = await consumeAll({ free: part({ limit: 1 }, { plan: [] }), paid: part({ limit: 7 }) })
    expect(whole).toMatchObject({ allowed: true, policy: 'paid', remaining: 6 })
  })

  test('takes 16 parts, and refuses 17', async () => {
    const { part } = start()
    const parts = Object.fromEntries(Array.from({ length: 16 }, (_, index) => [`p${index}`, part({ limit: 2 })]))
    expect((await consumeAll(parts)).policies).toHaveLength(16)
    await expect(consumeAll({ ...parts, more: part({ limit: 2 }) })).rejects.toThrow('cannot be 17: give at most 16')
    expect(await left(parts)).toEqual(Array(16).fill(1))
  })
}
