import { describe, expect, test } from 'vitest'
import { epoch, hour, type MakeStore, remainingOf, starter } from '../conformance/fixture.ts'

const quota = { admin: true, algorithm: 'fixed-window', limit: 10, window: '1h' }

export function describeHistory(storeName: string, makeStore: MakeStore) {
  const start = () => starter(makeStore)(quota)

  describe(`the history on ${storeName}`, () => {
    test('has who changed what and why, the latest first', async () => {
      const { limiter, name, another } = await start()
      const signed = { by: 'ada', reason: 'ticket 7\n\u0000\ud800 "é"' }
      await limiter.consume('acme', { cost: 4 })
      await limiter.grant('acme', 500, signed)
      await limiter.grant('acme', -900, signed)
      await limiter.admin.override({ limit: 20 }, { key: 'acme', for: '1h', ...signed })
      await limiter.admin.clearOverride({ key: 'acme', ...signed })
      await limiter.block('acme', '1h', signed)
      await limiter.unblock('acme', signed)
      await limiter.reset('acme', signed)

      const override = { limit: 20, forMs: hour }
      const plain = { policy: name, granted: 0, remaining: 6 }
      const topped = { policy: name, granted: 500, remaining: 506 }
      const expected = [
        { action: 'reset', was: { blockedMs: 0, used: { [name]: 4 } }, now: { blockedMs: 0, used: { [name]: 0 } } },
        { action: 'unblock', was: { blockedMs: hour }, now: { blockedMs: 0 } },
        { action: 'block', was: { blockedMs: 0 }, now: { blockedMs: hour } },
        { action: 'clearOverride', was: override, now: null },
        { action: 'override', was: null, now: override },
        { action: 'grant', units: -900, was: topped, now: plain },
        { action: 'grant', units: 500, was: plain, now: topped },
      ].map((change) => ({ at: new Date(epoch), key: 'acme', ...signed, ...change }))
      expect(await another(quota).admin.history()).toEqual(expected)
      expect(await limiter.admin.history({ count: 2 })).toEqual(expected.slice(0, 2))
    })

    test('has only overrides and grants of what nobody signed, and each for 90 days', async () => {
      const { limiter, clock } = await start()
      await limiter.admin.override({ limit: 20 })
      clock.now += 1
      await limiter.grant('acme', 5, { by: ' ' })
      await limiter.admin.clearOverride()
      await limiter.block('acme', '1h')
      await limiter.unblock('acme')
      await limiter.reset('acme')
      expect(await limiter.admin.history()).toMatchObject([
        { action: 'grant', by: undefined },
        { action: 'override', key: undefined },
      ])
      clock.now = epoch + 90 * 24 * hour
      expect(await limiter.admin.history()).toMatchObject([{ action: 'grant' }])
    })

    test('keeps the last 1,000, of writers at once too', async () => {
      const { limiter, another } = await start()
      const limiters = [limiter, another(quota)]
      await limiter.grant('first', 1)
      for (let round = 0; round < 10; round++) {
        await Promise.all(Array.from({ length: 100 }, (_, at) => limiters[at % 2].grant(`${round}-${at}`, 1)))
      }
      const keys = new Set((await limiter.admin.history({ count: 5000 })).map(({ key }) => key))
      expect([keys.size, keys.has('first')]).toEqual([1000, false])
    })

    test('has only the digest of a key that a store hashes', async () => {
      const { limiter } = await start()
      const token = 'c2VjcmV0+dG9rZW4='
      await limiter.grant(token, 5)
      await limiter.unblock(token, { by: 'ada' })
      await limiter.reset(token, { by: 'ada' })
      const keys = (await limiter.admin.history()).map(({ key }) => key)
      expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^#[\w-]{43}$/)))
    })

    test('a name or a reason that is too long, or no text, changes nothing', async () => {
      const { limiter } = await start()
      for (const options of [{ by: 'a'.repeat(201) }, { reason: 'a'.repeat(1001) }, { by: 7 }]) {
        const refusal = `"${Object.keys(options)}" cannot be`
        await expect(limiter.grant('key', 5, options)).rejects.toThrow(refusal)
        await expect(limiter.block('key', '1h', options)).rejects.toThrow(refusal)
        await expect(limiter.admin.override({ limit: 1 }, options)).rejects.toThrow(refusal)
      }
      expect([await remainingOf(limiter), await limiter.admin.history()]).toEqual([10, []])
    })
  })
}
