import { consumeAll, createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { patience, policy, promptly, timeout, untilShared } from '../redis/failures/instance.ts'
import { usePostgres } from './fixture.ts'
import { instance } from './instance.ts'
import { describeRoutes } from './servers.ts'

/** A leaky bucket refunds nothing, so it shows a charge that was made and taken back. */
const leaky = { algorithm: 'leaky-bucket', limit: 10, window: '1h', maxWait: '1h' }

describeRoutes('locks', (route) => {
  const postgres = usePostgres(route)
  const waiters = () => postgres.server.sql("SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'")

  async function start() {
    const warnings = captureWarnings()
    // Under 'local', a degraded call is charged later.
    const { pool, limiter, name } = instance(postgres.front.connection, { onStoreError: 'allow' })
    await untilShared(limiter)
    warnings.length = 0
    const parts = { a: { limiter, key: 'a', plan: leaky }, b: { limiter, key: 'b', plan: leaky } }
    const other = createLimiter({ ...policy, name, store: postgres.store() })
    const used = async () => (await other.peek('a', { plan: leaky })).policies[0].used
    await other.consume('a', { plan: leaky })
    return { warnings, pool, name, limiter, other, parts, used }
  }

  /** Runs `action`, up to `times` times, when a connection of the pool has answered a statement that matches. */
  function afterStatement(pool, pattern, action, times = 1) {
    let left = times
    pool.on('acquire', (client) => {
      client.query = async (text, values) => {
        const result = await Object.getPrototypeOf(client).query.call(client, text, values)
        if (pattern.test(text) && left-- > 0) await action()
        return result
      }
    })
  }

  describe.each([
    ['one key', ({ limiter }) => limiter.consume('a', { plan: leaky })],
    ['several keys', ({ parts }) => consumeAll(parts)],
  ])('a call on %s', (_, call) => {
    test('gives up on a row that another transaction holds, and leaves nothing waiting on the server', async () => {
      const started = await start()
      const holder = await postgres.pool.connect()
      onTestFinished(() => holder.release(true))
      await holder.query('BEGIN')
      await holder.query('SELECT FROM spillway_usage WHERE key = $1 FOR UPDATE', [`${started.name}:a`])
      expect(await promptly(() => call(started))).toMatchObject({ degraded: true })
      await expect.poll(waiters, patience).toEqual([])
      await holder.query('COMMIT')
      await untilShared(started.limiter)
      expect(await started.used()).toBe(1)
    })

    test('is charged once, and no outage begins, if the event loop stalls after its read', async () => {
      const started = await start()
      const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, timeout * 2)
      afterStatement(started.pool, /AS now/, stall)
      expect(await call(started)).toMatchObject({ allowed: true, degraded: false })
      expect(await started.used()).toBe(2)
      expect(started.warnings).toEqual([])
    })
  })

  test('a call loses one race at most to a rival that writes after each of its reads', async () => {
    const { name, other } = await start()
    const { pool, limiter } = instance(postgres.front.connection, { name, timeout: '15s' })
    afterStatement(pool, /^SELECT now/, () => other.consume('hot'), 5)
    expect(await limiter.consume('hot')).toMatchObject({ remaining: 8, degraded: false })
  })

  test('a call that times out before its commit is rolled back', async () => {
    const { pool, limiter, parts, used } = await start()
    await postgres.server.sql(`CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_sleep(${(timeout * 2) / 1000}); RETURN NEW; END';
      CREATE TRIGGER slow BEFORE INSERT ON spillway_usage FOR EACH ROW
        WHEN (NEW.key LIKE '%:b') EXECUTE FUNCTION dawdle()`)
    onTestFinished(() => postgres.server.sql('DROP FUNCTION dawdle CASCADE'))
    expect(await consumeAll(parts)).toMatchObject({ degraded: true })
    await untilShared(limiter)
    expect(await used()).toBe(1)
    await expect.poll(() => pool.idleCount, patience).toBe(pool.totalCount)
  })

  test('a process that freezes with rows locked does not keep them', async () => {
    const { pool, parts, other } = await start()
    let meanwhile: unknown
    afterStatement(pool, /ON CONFLICT/, async () => {
      meanwhile = await other.consume('a', { plan: leaky })
    })
    const frozen = consumeAll(parts)
    await expect.poll(() => meanwhile, patience).toMatchObject({ allowed: true, degraded: false })
    await frozen
  })
})
