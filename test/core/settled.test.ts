import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import { expect, test } from 'vitest'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'

function observed(options = {}) {
  const events = []
  const observers = [{ settled: (event) => events.push(event) }]
  return { events, limiter: createLimiter({ name: 'tokens', store: memoryStore(), limit: 10, observers, ...options }) }
}

test.each([0, 2, 4, 30])('observers hear once of a charge of 4 that is settled at %d', async (cost) => {
  const { events, limiter } = observed({ plans: { pro: { limit: 20 } } })
  const decision = await limiter.consume('key', { cost: 4, plan: 'pro' })
  expect(events).toEqual([])
  await decision.settle(cost)
  await decision.settle(1)
  expect(events).toEqual([{ limiter: 'tokens', key: 'key', plan: 'pro', estimate: 4, cost }])
})

test('a denial has no charge to settle', async () => {
  const { events, limiter } = observed()
  await (await limiter.consume('key', { cost: 11 })).settle(3)
  expect(events).toEqual([])
})

describeRedis('parts on two stores', () => {
  const redis = useRedis()

  test('a charge that is taken back before the caller sees it is no settlement', async () => {
    const { events, limiter } = observed()
    const refusing = createLimiter({ name: 'refusing', store: redis.store(), limit: 0 })
    const decision = await consumeAll({ tokens: { limiter, key: 'key' }, other: { limiter: refusing, key: 'key' } })
    expect(decision.allowed).toBe(false)
    await refusing.peek('key')
    expect((await limiter.peek('key')).remaining).toBe(10)
    expect(events).toEqual([])
  })
})
