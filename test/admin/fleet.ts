import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createLimiter, type Store } from '@spillway/core'
import { engineOf, listedLimiters, openAdmin } from '@spillway/core/internal'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { buildReleased, releasedProblem } from '../../scripts/released.mjs'
import { describeUnless } from '../examples/programs.ts'
import { daily, limitsOf, perSecond } from './deploys.ts'

/** One running server, or cluster. */
export interface Servers {
  /** A new store, by today's code or by that of `library`. Stores with one `place` share their data. */
  store(place: string, library?): Store
  /** Ways to lose all that is stored in a place, by name. */
  losses: Record<string, (place: string) => Promise<unknown>>
}

export const patience = { timeout: 10_000, interval: 20 }
export const newPlace = () => `p${randomUUID().slice(0, 8)}`
export const close = (limiter) => engineOf(limiter).store.close()
const numbersOf = (overrides) => Object.fromEntries(overrides.map(({ key, limit }) => [key, limit]))

/** Instances of one service. Each has a store of its own, which stops working in the background when the test ends. */
export function fleet(servers: Pick<Servers, 'store'>) {
  const place = newPlace()
  function start(options = daily()) {
    const limiter = createLimiter({ name: 'api', admin: true, store: servers.store(place), ...options })
    onTestFinished(() => close(limiter))
    return limiter
  }
  /** What a process does that starts, makes one call and ends. */
  async function once(call, options?) {
    const limiter = start(options)
    return call(limiter.admin).finally(() => close(limiter))
  }
  const stored = () => once((admin) => admin.overrides())
  const untilStored = (numbers) => vi.waitFor(async () => expect(numbersOf(await stored())).toEqual(numbers), patience)
  return { place, start, once, stored, untilStored }
}

/** Runs `steps` while no timer makes a process look at the store. Processes that they start work as usual. */
async function unnoticed(limiters, steps) {
  const polls = limiters.map((limiter) => vi.spyOn(engineOf(limiter).admin.live, 'read').mockResolvedValue(undefined))
  await steps()
  return polls.map((poll) => () => poll.mockRestore())
}

export function testLosses(servers: Servers) {
  const [lose] = Object.values(servers.losses)

  test.each(Object.keys(servers.losses))('%s: a running process puts the overrides back', async (loss) => {
    const { place, start, once, stored } = fleet(servers)
    await once((admin) => admin.override({ limit: 0 }, { key: 'abuser' }))
    await once((admin) => admin.override({ limit: 500 }, { key: 'acme', for: '1h' }))
    const running = start()
    const before = await running.admin.overrides()
    await servers.losses[loss](place)
    await vi.waitFor(async () => expect(await stored()).toEqual(before), patience)
    expect(await running.admin.overrides()).toEqual(before)
  })

  test('what is set, cleared or lapses before anyone notices the loss stands', async () => {
    const { place, start, once, untilStored } = fleet(servers)
    const running = start()
    for (const key of ['kept', 'set', 'cleared', 'lapsed']) await running.admin.override({ limit: 1 }, { key })
    const [notice] = await unnoticed([running], async () => {
      await lose(place)
      await once((admin) => admin.override({ limit: 2 }, { key: 'set' }))
      await once((admin) => admin.clearOverride({ key: 'cleared' }))
      await once((admin) => admin.override({ limit: 2 }, { key: 'lapsed', for: '1ms' }))
      await once((admin) => admin.override({ limit: 2 }, { key: 'new' }))
    })
    notice()
    await untilStored({ kept: 1, set: 2, new: 2 })
    expect(numbersOf(await running.admin.overrides())).toEqual({ kept: 1, set: 2, new: 2 })
  })

  test("clearing one under its policy's new name just after the loss stands too", async () => {
    const { place, start, once, untilStored } = fleet(servers)
    for (const key of ['kept', 'cleared']) await once((admin) => admin.override({ limit: 1 }, { key }))
    const options = { policies: [perSecond, daily(100, 'new')] }
    const running = start(options)
    await running.admin.overrides()
    const [notice] = await unnoticed([running], async () => {
      await lose(place)
      await once((admin) => admin.clearOverride({ key: 'cleared', policy: 'new' }), options)
    })
    notice()
    await untilStored({ kept: 1 })
  })

  test('a process that had missed the last changes is put right by one that had not', async () => {
    const { place, start, untilStored } = fleet(servers)
    const [behind, ahead] = [start(), start()]
    for (const key of ['set', 'cleared']) await behind.admin.override({ limit: 1 }, { key })
    const [noticeBehind] = await unnoticed([behind], async () => {
      await ahead.admin.override({ limit: 2 }, { key: 'set' })
      await ahead.admin.clearOverride({ key: 'cleared' })
    })
    const [noticeAhead] = await unnoticed([ahead], () => lose(place))
    noticeBehind()
    await untilStored({ set: 1, cleared: 1 })
    noticeAhead()
    await untilStored({ set: 2 })
    expect(numbersOf(await behind.admin.overrides())).toEqual({ set: 2 })
  })
}

export function testUpkeep(servers: Pick<Servers, 'store'>) {
  test('closing sends the blocked and the heavy keys', async () => {
    const { start, once } = fleet(servers)
    const limiter = start({ limit: 1, window: '1h', blockFor: '1h' })
    for (let call = 0; call < 2; call++) await limiter.consume('key')
    await close(limiter)
    expect(await once((admin) => admin.top())).toEqual([{ key: 'key', cost: 1, denied: 1 }])
    expect(await once((admin) => admin.blocked())).toMatchObject([{ key: 'key' }])
  })

  test('a limiter that is made after closing has no admin either', async () => {
    const store = servers.store(newPlace())
    await store.close()
    const { admin } = createLimiter({ name: 'api', admin: true, store })
    await expect(admin.override({ limit: 1 })).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
  })

  test('limiters that are dropped are collected, though an override is due to lapse', async () => {
    setFlagsFromString('--expose-gc')
    const collectGarbage = runInNewContext('gc')
    const store = servers.store(newPlace())
    async function reload() {
      const limiter = createLimiter({ name: 'api', admin: true, store })
      await limiter.admin.override({ limit: 5 }, { for: '1h' })
      await limiter.consume('key')
      return new WeakRef(engineOf(limiter).admin)
    }
    const dropped = []
    for (let count = 0; count < 10; count++) dropped.push(await reload())
    await vi.waitFor(async () => {
      await setTimeout(0)
      collectGarbage()
      expect(dropped.filter((reference) => reference.deref())).toHaveLength(0)
    }, patience)
  })
}

/** The release c0ebefd stores no record of what an override was set for, and leaves no trace of one that it clears. */
export function describeLastRelease(servers: Servers) {
  describeUnless(releasedProblem('c0ebefd'), 'overrides of the release c0ebefd', () => {
    let library: Record<string, (options) => never>
    beforeAll(() => {
      const load = createRequire(join(buildReleased('c0ebefd'), 'package.json'))
      library = Object.assign({}, ...['core', 'redis', 'postgres'].map((name) => load(`./dist/${name}/index.js`)))
    }, 600_000)
    const startOld = (place, options) =>
      library.createLimiter({ name: 'api', admin: true, store: servers.store(place, library), ...options })

    test('they outlive an upgrade that adds a policy, and a later deploy that renames theirs', async () => {
      const { place, start } = fleet(servers)
      const old = startOld(place, daily())
      await old.admin.override({ limit: 0 }, { key: 'abuser' })
      await old.admin.override({ limit: 500 }, { key: 'acme', for: '1h' })
      const before = await old.admin.overrides()
      const listings = () => listedLimiters(servers.store(place))
      await vi.waitUntil(async () => (await listings()).length > 0, patience)

      const upgraded = start({ policies: [perSecond, daily()] })
      expect(await limitsOf(upgraded, 'abuser')).toEqual([1000, 0])
      await vi.waitUntil(async () => Array.isArray((await listings())[0].base), patience)
      const later = start({ policies: [daily(120, 'quota'), perSecond] })
      expect(await limitsOf(later, 'acme')).toEqual([500, 1000])
      expect(await later.admin.overrides()).toEqual(before)
      expect(await old.admin.overrides()).toEqual(before)
    })

    test('its plan with no window is listed with the minute that it ran on', async () => {
      const { place } = fleet(servers)
      const plans = { pro: { limit: 500 }, busy: [{ algorithm: 'concurrency', limit: 5 }] }
      await startOld(place, { ...daily(), plans }).admin.overrides()
      const listing = await vi.waitUntil(async () => (await listedLimiters(servers.store(place)))[0], patience)
      expect(listing.plans).toEqual({ ...plans, pro: { limit: 500, window: '1m' } })
    })

    test('with no listing, a default name says what one was for', async () => {
      const { place, start } = fleet(servers)
      const old = startOld(place, { policies: [daily(), perSecond] })
      const listings = servers
        .store(place)
        [openAdmin]()
        .table({ kind: 'limiters', limiterName: '', maxEntries: 9, whenFull: 'evict' })
      await old.admin.override({ limit: 500 }, { key: 'acme', policy: '100-per-day' })
      await old.admin.override({ limit: 7 }, { key: 'own', policy: 'contract' })
      await old.consume('acme', { cost: 200 })
      const { id } = await vi.waitUntil(async () => (await listings.read('caller')).entries[0], patience)
      await listings.remove(id)
      const upgraded = start({ policies: [daily(120), perSecond] })
      expect((await upgraded.peek('acme')).policies[0]).toMatchObject({ limit: 500, remaining: 300 })
      expect(await limitsOf(upgraded, 'own', [daily(9, 'contract'), perSecond])).toEqual([7, 1000])
    })

    test("while both run, each follows the other's changes, and only a loss is undone", async () => {
      const { place, start, untilStored } = fleet(servers)
      const old = startOld(place, daily())
      const current = start()
      for (const key of ['kept', 'cleared by old', 'cleared by new'])
        await current.admin.override({ limit: 1 }, { key })
      await current.admin.clearOverride({ key: 'cleared by new' })
      expect(numbersOf(await old.admin.overrides())).toEqual({ kept: 1, 'cleared by old': 1 })
      await old.admin.clearOverride({ key: 'cleared by old' })
      expect(numbersOf(await current.admin.overrides())).toEqual({ kept: 1 })

      const [notice] = await unnoticed([current], async () => {
        await Object.values(servers.losses)[0](place)
        await old.admin.override({ limit: 2 }, { key: 'new' })
      })
      notice()
      await untilStored({ kept: 1, new: 2 })
    })
  })
}
