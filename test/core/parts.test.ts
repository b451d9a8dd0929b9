import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { describeParts } from '../parts/behaviour.ts'
import { expectPartsToMatchList } from '../parts/timelines.ts'

describe.each([1, 3])('parts in %i memory stores', (length) => {
  const storesOn = (clock) => Array.from({ length }, () => memoryStore({ clock }))
  test('decide as a list of the same policies', () => expectPartsToMatchList(storesOn, 100))
  describeParts(storesOn)
})

test.each([{ cost: -1 }, { key: undefined }, { limiter: {} }, { points: 2 }, { plan: [{ limit: -1 }] }])(
  'a mistake names its part and charges nothing: %o',
  async (mistake) => {
    const limiter = createLimiter({ limit: 5, window: '1h' })
    const parts = { good: { limiter, key: 'a' }, bad: { limiter, key: 'b', ...mistake } }
    await expect(consumeAll(parts)).rejects.toThrow(/^Part "bad": /)
    expect((await limiter.peek('a')).remaining).toBe(5)
  },
)

test.each([[{}], [[]], [undefined], [new Map()]])('refuses %o as parts', (parts) =>
  expect(consumeAll(parts)).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_ARGUMENT' }),
)
