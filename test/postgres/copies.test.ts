import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

describePostgres('a row that this instance wrote last', () => {
  const postgres = usePostgres()
  const quota = { algorithm: 'fixed-window', limit: 100, window: '1d' }

  test('gives way to what was written, reset or deleted since', async () => {
    const { name, instance } = postgres.instances()
    const other = instance(quota)
    const remove = (key) => postgres.pool.query('DELETE FROM spillway_usage WHERE key = $1', [`${name}:${key}`])
    const changes = {
      written: [(key) => other.consume(key, { cost: 5 }), 84],
      reset: [(key) => other.reset(key), 99],
      deleted: [remove, 99],
      remade: [(key) => remove(key).then(() => other.consume(key, { cost: 5 })), 94],
      untouched: [() => {}, 89],
    }
    // One row and several are written by different statements.
    for (const names of [...Object.keys(changes).map((each) => [each]), Object.keys(changes)]) {
      const limiter = instance(quota)
      const keys = names.map((each) => `${each}${names.length}`)
      await Promise.all(keys.map((key) => limiter.consume(key, { cost: 10 })))
      for (const [index, each] of names.entries()) await changes[each][0](keys[index])
      const decisions = await Promise.all(keys.map((key) => limiter.consume(key)))
      expect(decisions.map(({ remaining }) => remaining)).toEqual(names.map((each) => changes[each][1]))
    }
  })

  test("is not written at an earlier time because the instance's only read was heard late", async () => {
    const { name, instance } = postgres.instances()
    await instance(quota).peek('key')
    const pool = postgres.newPool({ max: 1 })
    let lateReads = 1
    pool.on('connect', (client) => {
      const query = client.query.bind(client)
      client.query = async (text, values) => {
        const reply = await query(text, values)
        if (/^SELECT now/.test(text) && lateReads-- > 0) await sleep(600)
        return reply
      }
    })
    const limiter = instance({ ...quota, store: postgres.store({ pool }) })
    await limiter.consume('key')
    expect(lateReads).toBe(0)

    const calledAt = Date.now()
    expect(await limiter.consume('key')).toMatchObject({ remaining: 98, degraded: false })
    const { rows } = await postgres.pool.query('SELECT records FROM spillway_usage WHERE key = $1', [`${name}:key`])
    const [[, , writtenAt]] = JSON.parse(rows[0].records)
    expect(calledAt - writtenAt).toBeLessThan(200)
  })
})
