import { consumeAll, createLimiter, memoryStore, peekAll } from '@spillway/core'
import { expect, test } from 'vitest'

test('peekAll gives what consumeAll would, as plain data, and charges nothing', async () => {
  const store = memoryStore({ clock: () => Date.UTC(2026, 0, 20) })
  const monthly = { algorithm: 'fixed-window', limit: 100, window: 'month', anchor: '2025-03-15T00:00:00Z' }
  const requests = { limiter: createLimiter({ name: 'requests', store, limit: 5, admin: true }), key: 'acme' }
  const tokens = { limiter: createLimiter({ name: 'tokens', store }), key: 'acme', plan: monthly, cost: 60 }
  await requests.limiter.admin.override({ limit: 7 })
  const renewsAt = Date.UTC(2026, 1, 15)
  expect(await peekAll({ requests, tokens })).toMatchObject({
    allowed: true,
    policies: [
      { name: 'requests', limit: 7, used: 0 },
      { name: 'tokens', used: 0, renewsAt },
    ],
  })

  await consumeAll({ requests, tokens })
  const standing = await peekAll({ requests, tokens })
  expect(standing).toEqual(JSON.parse(JSON.stringify(await consumeAll({ requests, tokens }))))
  expect(standing).toMatchObject({ allowed: false, parts: { requests: { allowed: true, remaining: 6 } } })
  expect(standing.parts.tokens.settle).toBeUndefined()
  expect(standing.policies[0]).not.toHaveProperty('renewsAt')
  await expect(peekAll({ requests: requests.limiter })).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_ARGUMENT' })
})

test('renewsAt stays the same after a change of anchor, while the clock runs', async () => {
  let now = Date.UTC(2026, 0, 20)
  const monthly = { algorithm: 'fixed-window', limit: 100, window: 'month' }
  const limiter = createLimiter({ name: 'tokens', store: memoryStore({ clock: () => now++ }), ...monthly })
  await limiter.consume('acme')
  const tokens = { limiter, key: 'acme', plan: { ...monthly, anchor: '2025-03-15T00:00:00Z' } }
  expect((await peekAll({ tokens })).policies[0].renewsAt).toBe(Date.UTC(2026, 1, 1))
})
