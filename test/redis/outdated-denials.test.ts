import { consumeAll } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { epoch } from '../conformance/fixture.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const policy = { algorithm: 'fixed-window', limit: 5, window: '1h' }
const calls = {
  'a call': (limiter) => limiter.consume('key'),
  'a call with parts': (limiter) => consumeAll({ room: { limiter, key: 'other' }, full: { limiter, key: 'key' } }),
}
const changes = {
  refund: (_, charged) => charged.settle(4),
  grant: (limiter) => limiter.grant('key', 1),
  reset: (limiter) => limiter.reset('key'),
}

describeRedis('a denial that a change in the same tick outdates', () => {
  const redis = useRedis()

  describe.each(Object.keys(calls))('is not repeated to %s', (kind) => {
    test.each(Object.keys(changes))('after a %s', async (change) => {
      const limiter = redis.instances({ clock: () => epoch }).instance(policy)
      const charged = await limiter.consume('key', { cost: 5 })
      expect((await calls[kind](limiter)).allowed).toBe(false)
      const [, decision] = await Promise.all([changes[change](limiter, charged), calls[kind](limiter)])
      expect(decision.allowed).toBe(true)
    })
  })
})
