import { createLimiter } from '@spillway/core'
import { expect, test } from 'vitest'

test('prefetch changes nothing on a memory store', async () => {
  const limiter = createLimiter({ prefetch: true, limit: 10_000, window: '365d' })
  for (let call = 1; call <= 100; call++) {
    expect(limiter.consumeSync('key').remaining).toBe(10_000 - call)
    expect((await limiter.peek('key')).remaining).toBe(10_000 - call)
  }
})

test.each(['true', 'false', 1, 100, {}])('prefetch: %j is refused', (prefetch) => {
  expect(() => createLimiter({ prefetch })).toThrow(/"prefetch".*give true or false/)
})
