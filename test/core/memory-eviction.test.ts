import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { algorithms, manualRenewals } from '../conformance/fixture.ts'

const keys = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}-${index}`)

function charge(limiter, someKeys, cost = 1) {
  for (const key of someKeys) limiter.consumeSync(key, { cost })
}

async function countKept(limiter, someKeys) {
  const usages = await Promise.all(someKeys.map((key) => limiter.peek(key)))
  return usages.filter((usage) => usage.resetMs > 0).length
}

describe.each(algorithms)('a memory store of %s keys', (algorithm) => {
  function start(maxKeys) {
    const clock = { now: 0 }
    const store = memoryStore({ maxKeys, clock: () => clock.now })
    const another = (name, window) => createLimiter({ name, store, algorithm, limit: 100, window })
    return { clock, another, limiter: another('main', '10s') }
  }

  test('forgets nothing while it grows to maxKeys', async () => {
    const { limiter } = start(5000)
    charge(limiter, keys('key', 5000))
    expect(await countKept(limiter, keys('key', 5000))).toBe(5000)
  })

  test('holds at most maxKeys, across all its limiters', async () => {
    const { limiter, another } = start(100)
    const second = another('second', '10s')
    const all = keys('key', 1000)
    charge(limiter, all)
    charge(second, all)
    const kept = (await countKept(limiter, all)) + (await countKept(second, all))
    expect(kept).toBeLessThanOrEqual(100)
    expect(kept).toBeGreaterThan(50)
  })

  test('keeps heavy users through a flood of light ones', async () => {
    const { limiter } = start(1000)
    charge(limiter, keys('heavy', 50), 80)
    charge(limiter, keys('light', 20_000))
    expect(await countKept(limiter, keys('heavy', 50))).toBe(50)
  })

  test('keeps denied clients through a flood of heavy users', async () => {
    const { limiter } = start(1000)
    charge(limiter, keys('denied', 50), 100)
    charge(limiter, keys('denied', 50))
    charge(limiter, keys('heavy', 20_000), 100)
    expect(await countKept(limiter, keys('denied', 50))).toBe(50)
  })

  test('keeps its bound among keys whose limit has gone to 0', async () => {
    const { limiter } = start(100)
    const plan = { algorithm, limit: 0, window: '10s' }
    for (const key of keys('shut', 1000)) {
      limiter.consumeSync(key)
      limiter.consumeSync(key, { plan })
    }
    const kept = await countKept(limiter, keys('shut', 1000))
    expect(kept).toBeLessThanOrEqual(100)
    expect(kept).toBeGreaterThan(50)
  })

  test('drops expired keys, even denied ones, before light users', async () => {
    const { limiter, another, clock } = start(1000)
    const brief = another('brief', 10)
    charge(limiter, keys('light', 100))
    charge(brief, keys('expired', 900), 100)
    charge(brief, keys('expired', 900))
    clock.now += 50
    charge(limiter, keys('new', 400), 2)
    // Eviction is approximate.
    expect(await countKept(limiter, keys('light', 100))).toBeGreaterThanOrEqual(95)
  })

  test.each([1, 100])('still limits a new key when all %i of its keys are being denied', (maxKeys) => {
    const { limiter } = start(maxKeys)
    charge(limiter, keys('denied', maxKeys), 100)
    charge(limiter, keys('denied', maxKeys))
    expect(limiter.consumeSync('new', { cost: 100 }).allowed).toBe(true)
    expect(limiter.consumeSync('new').allowed).toBe(false)
  })

  test('gives a new key none of the usage of the key it replaces', () => {
    const { limiter } = start(10)
    for (const key of keys('key', 200)) expect(limiter.consumeSync(key, { cost: 60 }).remaining).toBe(40)
  })

  test('spends no room on peeks, calls of cost 0 or calls that can never pass', async () => {
    const { limiter } = start(10)
    charge(limiter, keys('user', 10))
    charge(limiter, keys('free', 100), 0)
    charge(limiter, keys('oversized', 100), 101)
    expect(await countKept(limiter, keys('peeked', 100))).toBe(0)
    expect(await countKept(limiter, keys('user', 10))).toBe(10)
  })
})

describe('a flood of heavy users', () => {
  const slots = { algorithm: 'concurrency', limit: 10 }

  test.each([
    ['blocked', (limiter, key) => limiter.block(key, '1m'), 0],
    ['slot-holding', (limiter, key) => limiter.consume(key, { plan: slots }), 9],
  ])('does not free %s keys', async (_, protect, remaining) => {
    manualRenewals()
    const limiter = createLimiter({ name: 'main', store: memoryStore({ maxKeys: 1000, clock: () => 0 }), limit: 100 })
    for (const key of keys('kept', 50)) await protect(limiter, key)
    charge(limiter, keys('heavy', 20_000), 100)
    for (const key of keys('kept', 50)) expect((await limiter.peek(key, { plan: slots })).remaining).toBe(remaining)
  })
})
