import { createLimiter } from '@spillway/core'
import { expect, onTestFinished, vi } from 'vitest'
import { answersOf, startInstances, stopInstances } from './instances.ts'

export const limits = [
  { name: 'user', algorithm: 'sliding-window', limit: 12, window: '365d' },
  { name: 'org', algorithm: 'fixed-window', limit: 70, window: '365d' },
  { name: 'everyone', algorithm: 'token-bucket', limit: 150, window: '365d' },
]
// The organisations have 12, 6 and 2 users, so that each of the limits denies someone.
const users = Array.from({ length: 20 }, (_, id) => [`user-${id}`, `org-${id < 12 ? 0 : id < 18 ? 1 : 2}`, 'all'])
const ROUNDS = 10

/**
 * Checks that each limit's usage in `store` comes to what four processes admitted, and returns how many that was.
 * Two of them name their keys in the opposite order.
 */
export async function raceParts(connection, store) {
  const settings = [false, true, false, true].map((reversed) => ({
    ...connection,
    limits,
    users,
    rounds: ROUNDS,
    reversed,
  }))
  const children = await startInstances('parts-instance.mjs', settings)
  onTestFinished(() => stopInstances(children))
  for (const child of children) child.send('go')
  const calls = (await answersOf(children)).flat()
  expect(calls.filter(({ degraded }) => degraded)).toEqual([])
  const admitted = calls.filter(({ allowed }) => allowed)
  for (const [index, options] of limits.entries()) {
    const limiter = createLimiter({ store, ...options })
    for (const key of new Set(users.map((keys) => keys[index]))) {
      const left = options.limit - admitted.filter(({ keys }) => keys[index] === key).length
      expect(left).toBeGreaterThanOrEqual(0)
      await vi.waitFor(async () => expect((await limiter.peek(key)).remaining).toBe(left), { timeout: 15_000 })
    }
  }
  return admitted.length
}
