import { setTimeout as sleep } from 'node:timers/promises'
import { consumeAll } from '@spillway/core'
import { expect, test } from 'vitest'
import { seededIntegers } from '../random.mjs'
import { describeDatabases, login, quota, usedOf } from './fleet.ts'

const LIMITERS = {
  quota: { ...quota, limit: 400 },
  tokens: { algorithm: 'sliding-window', limit: 2500, window: '1d' },
  busy: { ...quota, limit: 20_000, prefetch: true },
  login: { ...login, limit: 25, window: '1d', blockFor: ['1h', '1d'] },
}
const KEYS = ['greedy', 'granted', 'modest']
/** The modest key stays this far below each limit, since a call that timed out counts twice until it is refunded. */
const MODEST_SHARE = 0.7

/** What the test knows of one key under one limiter: the truth, and what each instance last heard was left. */
class Tally {
  admitted = 0
  /** The most that is charged, while calls are under way or unsettled. */
  asked = 0
  /** What calls cost whose reply a cut may have lost. */
  unsure = 0
  earnedLockout = false
  left: number[]

  constructor(
    readonly name: string,
    readonly key: string,
  ) {
    this.left = [0, 1, 2].map(() => LIMITERS[name].limit)
  }
}

async function run(fleet, seed: number, losesReplies: boolean) {
  const random = seededIntegers(seed)
  const names = Object.keys(LIMITERS)
  const limiters = Object.fromEntries(names.map((name) => [name, fleet.limiters({ name, ...LIMITERS[name] })]))
  const tallies = names.flatMap((name) => KEYS.map((key) => new Tally(name, key)))
  const tallyOf = (name, key) => tallies.find((tally) => tally.name === name && tally.key === key)
  const seen = { degraded: 0, denied: 0, granted: 0, faults: [] }
  const underWay = new Set<{ tally: Tally; units: number; instance: number }>()
  let running = true
  let paused = false

  async function watched(instance, changes, call) {
    const entries = changes.map(([tally, units]) => ({ tally, units, instance }))
    for (const entry of entries) underWay.add(entry)
    try {
      return await call()
    } finally {
      for (const entry of entries) underWay.delete(entry)
    }
  }

  function note(instance, tally, cost, decision, charged) {
    const where = `${tally.name} ${tally.key} on instance ${instance}`
    if (!decision.degraded) tally.left[instance] = decision.remaining
    else if (charged) tally.left[instance] -= cost
    if (decision.degraded && charged && tally.left[instance] < 0) seen.faults.push(`${where}: past what was left`)
    if (tally.key === 'modest' && !decision.allowed) seen.faults.push(`${where}: denied within its limit`)
    tally.earnedLockout ||= decision.blockedMs > 0
    if (charged) tally.admitted += cost
    else tally.asked -= cost
    seen.degraded += Number(decision.degraded)
    seen.denied += Number(!decision.allowed)
  }

  async function call(instance, key, costs) {
    const changes = Object.entries(costs).map(([name, cost]) => [tallyOf(name, key), cost])
    const fits = ([tally, cost]) => tally.asked + cost <= LIMITERS[tally.name].limit * MODEST_SHARE
    if (key === 'modest' && !changes.every(fits)) return
    for (const [tally, cost] of changes) tally.asked += cost
    const parts = changes.map(([{ name }, cost]) => [name, { limiter: limiters[name][instance], key, cost }])
    const whole = await watched(instance, changes, () => consumeAll(Object.fromEntries(parts)))
    for (const [tally, cost] of changes) note(instance, tally, cost, whole.parts[tally.name], whole.allowed)
    if (!whole.allowed || random(3) > 0) return
    // An outage may begin or end before the call is settled.
    await sleep(random(40))
    while (paused) await sleep(5)
    const [tally, cost] = changes.at(-1)
    const change = random(cost + 2) - cost
    tally.asked += Math.max(0, change)
    await watched(instance, [[tally, Math.abs(change)]], () => whole.parts[tally.name].settle(cost + change))
    tally.admitted += change
    tally.left[instance] -= Math.min(change, Math.max(0, tally.left[instance]))
  }

  async function grant(instance) {
    const limiter = limiters.quota[instance]
    const made = await limiter.grant('granted', 10).then(
      () => true,
      () => false,
    )
    if (made) seen.granted++
    // The process may have heard of the grant, and of any others.
    if (made) tallyOf('quota', 'granted').left[instance] = Number.POSITIVE_INFINITY
  }

  const workers = fleet.instances.flatMap((_, instance) =>
    KEYS.map(async (key) => {
      while (running) {
        await sleep(random(8))
        if (paused) continue
        const choice = random(20)
        if (choice < 5) await call(instance, key, { quota: 1 + random(3) })
        else if (choice < 10) await call(instance, key, { quota: 1, tokens: 1 + random(20) })
        else if (choice < 12) await call(instance, key, { login: 1 })
        else if (choice < 19) for (let burst = 0; burst < 5 && !paused; burst++) await call(instance, key, { busy: 1 })
        else if (key === 'granted') await grant(instance)
      }
    }),
  )

  /** Unless replies may be lost, the links are cut once they are quiet. The refund of a batch comes within a second. */
  async function cut(chosen: number[]) {
    paused = !losesReplies
    if (paused) await sleep(1300)
    for (const { tally, units, instance } of underWay) if (chosen.includes(instance)) tally.unsure += units
    for (const instance of chosen) fleet.instances[instance].link.cut()
    if (paused) await sleep(30)
    paused = false
  }

  for (let event = 0; event < 4; event++) {
    await sleep(50 + random(250))
    const freezes = (event + seed) % 2 === 0
    if (freezes) fleet.freeze()
    else await cut(random(2) === 0 ? [0, 1, 2] : [random(3)])
    await sleep(freezes ? 1100 + random(300) : 500 + random(300))
    fleet.thaw()
    await fleet.restore()
  }
  // A busy machine may not have got round to a grant while the store was up, or to a denial.
  while (seen.granted === 0) await grant(0)
  while (seen.denied === 0) await call(0, 'greedy', { login: 1 })
  running = false
  await Promise.all(workers)
  await Promise.all(fleet.instances.map(({ store }) => store.close()))
  return { tallies, seen }
}

describeDatabases('three instances whose store is cut, frozen and restored at random', ({ startFleet }) => {
  const seeds = (process.env.CHAOS_SEEDS ?? '1').split(',').map(Number)

  test.each(seeds.flatMap((seed) => [false, true].map((losesReplies) => ({ seed, losesReplies }))))(
    'lose no usage and reopen nothing: seed $seed, replies may be lost: $losesReplies',
    { timeout: 90_000 },
    async ({ seed, losesReplies }) => {
      const fleet = await startFleet(3)
      const { tallies, seen } = await run(fleet, seed + Number(losesReplies), losesReplies)
      expect(seen.faults).toEqual([])
      expect(Math.min(seen.degraded, seen.denied, seen.granted)).toBeGreaterThan(0)
      for (const { name, key, admitted, unsure, earnedLockout } of tallies) {
        const witness = fleet.witness.limiter({ name, ...LIMITERS[name], prefetch: false })
        // A lost reply can also be that of a whole batch, which is at most 5% of what is left.
        const mostLost = losesReplies && name === 'busy' ? 0.05 * LIMITERS.busy.limit : unsure
        expect(Math.abs((await usedOf(witness, key)) - admitted), `${name} ${key}`).toBeLessThanOrEqual(mostLost)
        if (earnedLockout) expect((await witness.peek(key)).blockedMs, `${name} ${key}`).toBeGreaterThan(0)
      }
    },
  )
})
