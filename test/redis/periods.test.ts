// Without a test clock, Redis's own time decides which period it is.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { hour } from '../conformance/fixture.ts'
import { together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const day = 24 * hour

/** Puts both of this process's clocks off from Redis's. */
function skewClocks(offset) {
  const origin = vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(performance.timeOrigin + offset)
  const { now } = Date
  const date = vi.spyOn(Date, 'now').mockImplementation(() => now() + offset)
  onTestFinished(() => {
    origin.mockRestore()
    date.mockRestore()
  })
}

describeRedis("an instance whose clock is off from Redis's", () => {
  const redis = useRedis()

  describe.each([5, -5, 20, -20, 50, -50, 24_000, -24_000])('by %i hours', (hours) => {
    async function start() {
      const end = Date.now() + 2 * hour
      const policy = { algorithm: 'fixed-window', limit: 10, window: 'day', anchor: new Date(end) }
      const { name, instance } = redis.instances()
      skewClocks(hours * hour)
      return { name, end, limiter: instance(policy) }
    }

    test("charges each call once, in Redis's period", async () => {
      const { name, end, limiter } = await start()
      const decisions = await together(3, () => limiter.consume('key'))
      expect(decisions).toMatchObject([9, 8, 7].map((remaining) => ({ remaining, degraded: false })))
      const [key] = await redis.keysOf(name)
      expect(key).toMatch(/:fwday$/)
      const record = await redis.client.getBuffer(key)
      expect(record.readDoubleLE(4) - record.readDoubleLE(12)).toBe(end)
      expect(await redis.scriptCalls(() => limiter.consume('key'))).toBe(1)
    })

    test("peeks at Redis's period", async () => {
      const { limiter } = await start()
      expect(await limiter.peek('key')).toMatchObject({ remaining: 10, degraded: false })
      expect((await limiter.consume('key')).resetMs).toBeLessThan(day / 12 + 1)
    })
  })
})
