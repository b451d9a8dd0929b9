import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { openAdmin } from '@spillway/core/internal'
import { describe, expect, test, vi } from 'vitest'
import { epoch, type MakeStore } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'

export const daily = (limit = 100, name?) => ({
  algorithm: 'fixed-window',
  limit,
  window: 'day',
  ...(name && { name }),
})
export const perSecond = { limit: 1000, window: '1s' }
export const limitsOf = async (limiter, key, plan?) =>
  (await limiter.peek(key, { plan })).policies.map(({ limit }) => limit)

/** What becomes of overrides when a limiter of the same name comes with other policies, on any store. */
export function describeDeploys(storeName: string, makeStore: MakeStore) {
  async function service() {
    const store = await makeStore(() => epoch)
    const name = randomUUID()
    return Object.assign((options) => createLimiter({ name, store, admin: true, ...options }), { store })
  }

  describe(`overrides across a deploy on ${storeName}`, () => {
    test('they outlive an added policy', async () => {
      const deploy = await service()
      const { admin } = deploy(daily())
      await admin.override({ limit: 0 }, { key: 'abuser' })
      await admin.override({ limit: 500 }, { key: 'acme' })
      const next = deploy({ policies: [perSecond, daily()] })
      expect(await limitsOf(next, 'abuser')).toEqual([1000, 0])
      expect(await limitsOf(next, 'acme')).toEqual([1000, 500])
      expect((await next.admin.overrides()).map(({ inactive }) => inactive)).toEqual([undefined, undefined])
    })

    test('one outlives a changed number, and keeps to its own plan', async () => {
      const deploy = await service()
      const plans = { pro: [daily(1000)] }
      const first = deploy({ policies: [daily()], plans })
      await first.admin.override({ limit: 500 }, { key: 'acme', policy: '100-per-day' })
      await first.consume('acme', { cost: 200 })
      const next = deploy({ policies: [daily(120)], plans })
      expect(await next.peek('acme')).toMatchObject({ limit: 500, remaining: 300 })
      expect(await limitsOf(next, 'acme', 'pro')).toEqual([1000])
    })

    test('one follows its window when two policies swap names, and reaches a new plan', async () => {
      const deploy = await service()
      const { admin } = deploy({ policies: [daily(100, 'a'), { ...perSecond, name: 'b' }] })
      await admin.override({ limit: 5 }, { policy: 'a' })
      const next = deploy({ policies: [daily(100, 'b'), { ...perSecond, name: 'a' }], plans: { new: daily(9, 'a') } })
      expect([await limitsOf(next, 'key'), await limitsOf(next, 'key', 'new')]).toEqual([[5, 1000], [5]])
    })

    test.each([
      ['no name', daily(), undefined],
      ['another name', { policies: [daily(100, 'old')] }, 'old'],
    ])('one that was set under %s is replaced or cleared under either', async (_, before, policy) => {
      const deploy = await service()
      const first = deploy(before)
      for (const key of ['set', 'cleared', 'listed']) await first.admin.override({ limit: 5 }, { key, policy })
      const next = deploy({ policies: [perSecond, daily(100, 'new')] })
      await next.admin.override({ limit: 7 }, { key: 'set', policy: 'new' })
      expect(await next.admin.clearOverride({ key: 'cleared', policy: '1000-per-1s' })).toBe(false)
      expect(await next.admin.clearOverride({ key: 'cleared', policy: 'new' })).toBe(true)
      const listed = (await next.admin.overrides()).find(({ key }) => key === 'listed')
      expect(await next.admin.clearOverride({ key: listed.key, policy: listed.policy })).toBe(true)
      expect(await next.admin.overrides()).toMatchObject([{ key: 'set', policy: 'new', limit: 7 }])

      // The deploy is still rolling.
      expect(await limitsOf(first, 'set')).toEqual([7])
      await first.admin.override({ limit: 8 }, { key: 'set', policy })
      expect(await next.admin.overrides()).toMatchObject([{ key: 'set', limit: 8 }])
    })

    test("setting it again under one plan's name for the policy leaves it to the other plans", async () => {
      const deploy = await service()
      await deploy({ ...daily(), plans: { pro: daily(1000) } }).admin.override({ limit: 0 }, { key: 'key' })
      const next = deploy({ policies: [perSecond, daily()], plans: { pro: [perSecond, daily(1000)] } })
      const scope = { key: 'key', policy: '100-per-day' }
      await next.admin.override({ limit: 7 }, scope)
      expect(await limitsOf(next, 'key')).toEqual([1000, 7])
      await next.admin.clearOverride(scope)
      expect(await limitsOf(next, 'key')).toEqual([1000, 100])
      expect(await limitsOf(next, 'key', 'pro')).toEqual([1000, 0])
    })

    test.each([
      ['another window', { ...daily(), window: 'month', plans: { pro: daily() } }, { plan: 'base' }],
      ['another algorithm', { limit: 100, window: '1d' }, { key: 'key' }],
      ['no such plan', daily(), { plan: 'pro' }],
    ])('with %s, one is inactive and gives one warning, until a rollback', async (_, after, scope) => {
      const deploy = await service()
      const before = { ...daily(), plans: { pro: daily() } }
      await deploy(before).admin.override({ limit: 5 }, scope)
      const warnings = captureWarnings()
      const next = deploy(after)
      expect(await limitsOf(next, 'key')).toEqual([100])
      await vi.waitUntil(() => warnings.length > 0, 5000)
      await deploy(before).admin.override({ limit: 1 }, { key: 'other', plan: 'base' })
      await deploy(before).admin.clearOverride({ key: 'other', plan: 'base' })
      expect(await next.admin.overrides()).toMatchObject([{ ...scope, inactive: true }])
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_INACTIVE_OVERRIDE' }])
      expect((await deploy(before).admin.overrides())[0].inactive).toBeUndefined()
    })

    test.each(['dayly', 'Daily', 'weekly', '100-per-day'])(
      'one for a key with the policy %s is refused',
      async (policy) => {
        const { admin } = (await service())({ policies: [daily(100, 'daily'), perSecond] })
        await expect(admin.override({ limit: 0 }, { key: 'acme', policy })).rejects.toThrow('"daily", "1000-per-1s"')
        expect(await admin.overrides()).toEqual([])
      },
    )

    test("one may name a customer's own policy that another process has met, and follows it", async () => {
      const deploy = await service()
      const options = { policies: [daily(100, 'daily')] }
      const own = (name) => [perSecond, { ...daily(9000, name), window: 'month' }]
      const first = deploy(options)
      await first.consume('acme', { plan: own('contract') })
      const other = deploy(options)
      const set = (key, policy) => other.admin.override({ limit: 5 }, { key, policy })
      await vi.waitFor(() => set('acme', 'contract'), 5000)
      // A limiter that nobody holds stops publishing.
      await first.peek('acme')
      await set('newcomer', 'pilot')
      for (const policy of ['dayly', 'contarct']) await expect(set('acme', policy)).rejects.toThrow('"contract"')
      expect(await limitsOf(other, 'newcomer', own('pilot'))).toEqual([1000, 5])
      expect(await limitsOf(other, 'acme', own('renamed'))).toEqual([1000, 5])
      expect(await other.admin.clearOverride({ key: 'acme', policy: 'renamed' })).toBe(true)
      expect(await other.admin.overrides()).toEqual([expect.not.objectContaining({ inactive: true })])
    })

    test('once the store is closed, they stay in force and cannot be changed', async () => {
      const deploy = await service()
      const limiter = deploy(daily())
      await limiter.admin.override({ limit: 5 })
      await deploy.store[openAdmin]().close()
      expect(await limitsOf(limiter, 'key')).toEqual([5])
      for (const method of ['overrides', 'clearOverride', 'top', 'blocked']) {
        await expect(limiter.admin[method]()).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
      }
    })
  })
}
