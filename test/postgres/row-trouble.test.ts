import { consumeAll, createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { captureWarnings, warning } from '../http/warnings.ts'
import { patience, policy, untilShared } from '../redis/failures/instance.ts'
import { together } from '../redis/fixture.ts'
import { usePostgres } from './fixture.ts'
import { instance } from './instance.ts'
import { describeRoutes } from './servers.ts'

const holds = {
  locked: 'SELECT FROM spillway_usage WHERE key = ANY ($1) FOR UPDATE',
  updated: 'UPDATE spillway_usage SET records = records WHERE key = ANY ($1)',
  deleted: 'DELETE FROM spillway_usage WHERE key = ANY ($1)',
  inserted: "INSERT INTO spillway_usage SELECT unnest($1::text[]), 1, 1, '[]', now() + interval '1 hour'",
}

describeRoutes("one row's trouble", (route) => {
  const postgres = usePostgres(route)

  async function start({ timeout = 1000, max = 10, ...options } = {}) {
    const warnings = captureWarnings()
    const { store, name, pool } = instance({ ...postgres.front.connection, max }, { timeout })
    const limiter = createLimiter({ ...policy, limit: 1e6, name, store, onStoreError: 'allow', ...options })
    await untilShared(limiter)
    warnings.length = 0
    const both = (one, other) => consumeAll({ one: { limiter, key: one }, other: { limiter, key: other } })
    const used = async (key) => (await limiter.peek(key)).policies[0].used

    /** Resolves to a function that lets go. */
    async function hold(statement, keys = undefined) {
      const holder = await postgres.pool.connect()
      onTestFinished(() => holder.release(true))
      await holder.query('BEGIN')
      await holder.query(statement, keys && [keys.map((key) => `${name}:${key}`)])
      return () => holder.query('ROLLBACK')
    }
    return { warnings, limiter, name, pool, both, used, hold }
  }

  describe.each(Object.keys(holds))('rows that another transaction has %s', (how) => {
    test('hold up no other key, even with one connection, and their calls go on once they are free', async () => {
      const { warnings, limiter, both, used, hold } = await start({ timeout: 15_000, max: 1 })
      const held = ['a', 'b', 'c']
      if (how !== 'inserted') await Promise.all(held.map((key) => limiter.consume(key)))
      const letGo = await hold(holds[how], held)
      let answered = 0
      const waiting = [limiter.consume('a'), limiter.consume('b'), both('c', 'free')]
      for (const call of waiting) call.then(() => answered++)
      for (let round = 0; round < 5; round++) {
        const others = await Promise.all([limiter.consume('free'), both('x', 'y'), limiter.consume(`new ${round}`)])
        expect(others.filter(({ degraded }) => degraded)).toEqual([])
      }
      expect(answered).toBe(0)
      await letGo()
      expect(await Promise.all(waiting)).toMatchObject(held.map(() => ({ allowed: true, degraded: false })))
      expect([await used('free'), await used('c')]).toEqual([6, how === 'inserted' ? 1 : 2])
      expect(warnings).toEqual([])
    })

    test('have their calls rejected at the timeout, with one warning and no outage', async () => {
      const { warnings, limiter, both, used, hold } = await start()
      if (how !== 'inserted') await both('a', 'b')
      const letGo = await hold(holds[how], ['a', 'b'])
      const began = performance.now()
      const decisions = await Promise.all([limiter.consume('a'), both('b', 'part'), limiter.consume('free')])
      expect(performance.now() - began).toBeLessThan(2500)
      expect(decisions.map(({ degraded }) => degraded)).toEqual([true, true, false])
      expect(await limiter.consume('free')).toMatchObject({ degraded: false })
      await letGo()
      expect([await used('free'), await used('a')]).toEqual([2, how === 'inserted' ? 0 : 1])
      expect(warnings).toEqual([warning('SPILLWAY_STORE_CALL_FAILED', expect.stringMatching(/:[ab]" was locked/))])
    })
  })

  test('a refund and a release outlast the hold on their row', async () => {
    const { limiter, hold } = await start({ timeout: 400 })
    const plan = [policy, { algorithm: 'concurrency', limit: 1 }]
    const decision = await limiter.consume('a', { plan, cost: 1 })
    const letGo = await hold(holds.locked, ['a'])
    await Promise.all([decision.settle(0), decision.release()])
    await letGo()
    const left = { degraded: false, policies: [{ remaining: 10 }, { remaining: 1 }] }
    await expect.poll(() => limiter.peek('a', { plan }), patience).toMatchObject(left)
  })

  test('a server that freezes while a call waits for its row is an outage', async () => {
    const { warnings, limiter, hold, pool } = await start()
    await limiter.consume('a')
    await hold(holds.locked, ['a'])
    let tries = 0
    pool.on('release', () => ++tries === 5 && postgres.server.freeze())
    onTestFinished(postgres.server.resume)
    expect(await limiter.consume('a')).toMatchObject({ degraded: true })
    expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }])
  })

  test("a held probe's row prolongs no outage", async () => {
    const { limiter, hold } = await start({ timeout: 400 })
    await postgres.server.sql(
      "INSERT INTO spillway_usage VALUES ('probe', 1, 1, '[]', 'infinity') ON CONFLICT DO NOTHING",
    )
    const unlock = await hold('LOCK TABLE spillway_usage IN SHARE MODE')
    await hold("SELECT FROM spillway_usage WHERE key = 'probe' FOR UPDATE")
    expect(await limiter.consume('a')).toMatchObject({ degraded: true })
    await unlock()
    await untilShared(limiter)
  })

  test.each([
    ['sliding-window', 300_000, 'sw3600000', (count) => Array(count).fill([1, 1]).flat()],
    ['concurrency', 30_000, 'cc', (count) => Array.from({ length: count }, (_, id) => [`slot-${id}`, 1, 3_600_000])],
  ])('a %s row of %i entries is exact, and other keys do not wait for it', async (algorithm, count, id, detail) => {
    const terms = algorithm === 'concurrency' ? { window: undefined, lease: '1h' } : {}
    const { warnings, limiter, name, used } = await start({ algorithm, timeout: 5000, ...terms })
    const records = JSON.stringify([[id, 7, Date.now(), 3_600_000, 1e6, 1e6, count, count, detail(count)]])
    await postgres.server.sql("INSERT INTO spillway_usage VALUES ($1, 1, 1, $2, 'infinity')", [`${name}:long`, records])
    for (let round = 0; round < 3; round++) {
      const answered = []
      const decisions = await together(4, async (index) => {
        const key = index % 2 ? 'short' : 'long'
        const decision = await limiter.consume(key)
        answered.push(key)
        return decision
      })
      expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
      expect(answered).toEqual(['short', 'short', 'long', 'long'])
    }
    expect(await used('long')).toBe(count + 6)
    expect(warnings).toEqual([])
  })
})
