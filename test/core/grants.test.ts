import { alerts, createLimiter, memoryStore, runAll } from '@spillway/core'
import { expect, test, vi } from 'vitest'

const quota = { algorithm: 'fixed-window', limit: 10, window: '1h' }

test('a flood of new keys does not evict a grant', async () => {
  const limiter = createLimiter({ ...quota, name: 'quota', store: memoryStore({ maxKeys: 50 }) })
  await limiter.grant('buyer', 100)
  for (let key = 0; key < 2000; key++) limiter.consumeSync(`${key}`, { cost: 9 })
  expect(await limiter.peek('buyer')).toMatchObject({ remaining: 110 })
})

test('an alert measures nearness against the limit and the grant', async () => {
  const sent = []
  const limiter = createLimiter({ ...quota, observers: [alerts({ notify: (alert) => void sent.push(alert) })] })
  await limiter.grant('key', 90)
  await limiter.consume('key', { cost: 79 })
  await limiter.consume('key')
  await vi.waitFor(() => expect(sent).toMatchObject([{ type: 'near-limit', remaining: 20 }]))
})

test('a part of runAll may cost more than its limit only with a grant', async () => {
  const limiter = createLimiter(quota)
  const run = () => runAll({ quota: { limiter, key: 'key', cost: 12 } }, () => 'ran')
  await expect(run()).rejects.toMatchObject({ code: 'SPILLWAY_NEVER_ADMITTED' })
  await limiter.grant('key', 2)
  expect(await run()).toBe('ran')
})
