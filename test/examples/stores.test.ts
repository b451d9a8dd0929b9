import { fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { GetItemCommand } from '@aws-sdk/client-dynamodb'
import { checkStore } from '@spillway/core/testing'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { deleteExpired } from '../../examples/dist/stores/mysql.js'
import { describeRedis } from '../redis/servers.ts'
import { answersOf, stopInstances } from '../stores/instances.ts'
import { isMatrix } from '../tiers.ts'
import { describeWith } from './programs.ts'
import { connect } from './stores/connect.mjs'
import { startDynalite, startMariadb, startMongodb, startUpstashRelay } from './stores/servers.ts'

/** `expiryOf(client, key)` asks the server when a row expires. The result has `client` and `backend` inside tests. */
function testExample(example, start, expiryOf) {
  const connection = {}
  let server = null
  let children = []

  beforeAll(async () => {
    server = await start()
    Object.assign(connection, await connect[example](server.port))
    const program = new URL('stores/instance.mjs', import.meta.url)
    const settings = JSON.stringify({ example, port: server.port })
    children = Array.from({ length: 4 }, () => fork(program, [settings], { execArgv: [] }))
    await answersOf(children)
  })
  afterAll(async () => {
    stopInstances(children)
    await connection.close?.()
    await server?.stop()
  })

  test('passes checkStore', () => checkStore(() => connection.backend))

  // The larger limit is more than one process asks for, so several must share it.
  test.each([5, 600])('admits exactly %i of 1,000 simultaneous calls from four processes', async (limit) => {
    const options = { name: randomUUID(), limit, window: '365d' }
    for (const child of children) child.send({ options, calls: 250 })
    const decisions = (await answersOf(children)).flat()
    expect(decisions).toHaveLength(1000)
    expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
    const remaining = decisions.filter(({ allowed }) => allowed).map((decision) => decision.remaining)
    expect(remaining.sort((a, b) => a - b)).toEqual([...Array(limit).keys()])
  })

  test('sets the expiry on an insert, and anew on an update', async () => {
    const { client, backend } = connection
    const key = randomUUID()
    const inAnHour = Math.ceil(Date.now() / 1000) * 1000 + 3_600_000
    await backend.swap(key, undefined, 'first', inAnHour)
    expect(await expiryOf(client, key)).toBe(inAnHour)
    await backend.swap(key, 'first', 'second', inAnHour + 60_000)
    expect(await expiryOf(client, key)).toBe(inAnHour + 60_000)
  })
  return connection
}

async function expectOnlyExpiredGone(backend, sweep) {
  const [live, expired] = [randomUUID(), randomUUID()]
  expect(await backend.swap(live, undefined, 'live', Date.now() + 3_600_000)).toBe(true)
  expect(await backend.swap(expired, undefined, 'expired', Date.now() - 1000)).toBe(true)
  await sweep?.()
  await expect.poll(() => backend.read(expired), { timeout: 15_000 }).toBeUndefined()
  expect(await backend.read(live)).toBe('live')
}

describe('DynamoDB, on dynalite', () => {
  testExample('dynamodb', startDynalite, async (client, key) => {
    const { Item } = await client.send(new GetItemCommand({ TableName: 'spillway', Key: { id: { S: key } } }))
    return Item.expiresAt.N * 1000
  })
})

describeRedis('Upstash, through a relay to Redis', () => {
  // PEXPIRETIME needs Redis 7.
  const script = "local now = redis.call('TIME') return now[1] * 1000 + now[2] / 1000 + redis.call('PTTL', KEYS[1])"
  testExample('upstash', startUpstashRelay, async (client, key) => {
    return Math.round((await client.eval(script, [`spillway:${key}`], [])) / 1000) * 1000
  })
})

if (isMatrix) {
  describe('MongoDB', () => {
    const connection = testExample('mongodb', startMongodb, async (client, key) => {
      return (await client.db().collection('spillway').findOne({ _id: key })).expiresAt.getTime()
    })

    test('deletes the rows that have expired', () => expectOnlyExpiredGone(connection.backend))
  })

  describeWith(['mariadbd', 'mariadb-install-db'], 'MySQL, on MariaDB', (programs) => {
    const connection = testExample(
      'mysql',
      () => startMariadb(programs),
      async (pool, key) => (await pool.execute('SELECT expires_at FROM spillway WHERE id = ?', [key]))[0][0].expires_at,
    )

    test('deleteExpired deletes the rows that have expired, however many', async () => {
      const { client, backend } = connection
      await client.query("INSERT INTO spillway SELECT seq, 'old', 0 FROM seq_1_to_2500")
      await expectOnlyExpiredGone(backend, () => deleteExpired(client))
      expect((await client.query('SELECT id FROM spillway WHERE expires_at = 0'))[0]).toEqual([])
    })
  })
}
