import { randomUUID } from 'node:crypto'
import { createLimiter, customStore } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import { redisStore } from '@spillway/redis'
import { sqliteStore } from '@spillway/sqlite'
import { Redis } from 'ioredis'
import pg from 'pg'
import { afterAll, beforeAll, describe, expect, onTestFinished, vi } from 'vitest'
import { redisBackend } from '../custom/backends.mjs'
import { captureWarnings } from '../http/warnings.ts'
import { describePostgres, startPostgres } from '../postgres/servers.ts'
import { clients, nodeRedis6 } from '../redis/clients.ts'
import { patience } from '../redis/failures/instance.ts'
import { describeRedis, startRedis } from '../redis/servers.ts'
import { startSqlite } from '../sqlite/fixture.ts'
import { fileLink, startLink } from './link.ts'

export const quota = { algorithm: 'fixed-window', limit: 100, window: 'month' }
export const login = { algorithm: 'fixed-window', limit: 5, window: '1h', blockFor: '15m' }

const databases = [
  {
    name: 'Redis',
    describe: describeRedis,
    start: startRedis,
    freeze: (server) => server.freeze(),
    thaw: (server) => server.thaw(),
    /** The libraries take turns. */
    async open(_server, { port }, options, index) {
      const { client, close } = await (index % 2 === 0
        ? clients[0].single(port, { retryStrategy: () => 20 })
        : nodeRedis6.single(port, { socket: { host: '127.0.0.1', port, reconnectStrategy: 20 } }))
      onTestFinished(close)
      return { store: redisStore({ client, timeout: 400, ...options }), ping: () => client.ping() }
    },
    link: (server) => startLink(server.port),
  },
  {
    name: 'PostgreSQL',
    describe: describePostgres,
    start: startPostgres,
    freeze: (server) => server.freeze(),
    thaw: (server) => server.resume(),
    async open(server, { port }, options) {
      const pool = new pg.Pool({ ...server.connection, port })
      onTestFinished(() => void pool.end())
      return { store: postgresStore({ pool, ...options }), ping: () => pool.query('SELECT 1') }
    },
    link: (server) => startLink(server.connection.port),
  },
  {
    name: 'SQLite',
    describe,
    start() {
      const sqlite = startSqlite()
      return { ...sqlite, holder: sqlite.open() }
    },
    freeze: ({ holder }) => holder.exec('BEGIN IMMEDIATE'),
    thaw: ({ holder }) => (holder.inTransaction ?? holder.isTransaction) && holder.exec('ROLLBACK'),
    open: (_server, { database }, options) => ({
      store: sqliteStore({ database, ...options }),
      ping: () => database.exec('SELECT 1'),
    }),
    link: (server) => fileLink(server.open()),
  },
  {
    name: 'a custom store',
    describe: describeRedis,
    start: startRedis,
    freeze: (server) => server.freeze(),
    thaw: (server) => server.thaw(),
    async open(_server, { port }, options) {
      const client = new Redis(port, '127.0.0.1', { retryStrategy: () => 20, maxRetriesPerRequest: 0 })
      client.on('error', () => {})
      onTestFinished(() => client.disconnect())
      return { store: customStore({ ...redisBackend(client), timeout: 400, ...options }), ping: () => client.ping() }
    },
    link: (server) => startLink(server.port),
  },
]

/**
 * Runs `body` once for each database, with a real server. `startFleet` gives instances that share it, each behind a link
 * of its own, and a `witness` that no cut reaches.
 */
export function describeDatabases(title: string, body, names = databases.map(({ name }) => name)) {
  for (const database of databases.filter(({ name }) => names.includes(name))) {
    database.describe(`${title}, on ${database.name}`, () => {
      let server: Awaited<ReturnType<typeof database.start>>
      beforeAll(async () => {
        server = await database.start()
      })
      afterAll(() => server?.stop())
      body({
        name: database.name,
        server: () => server,
        startFleet: (count = 1, storeOptions = {}) => startFleet(database, server, count, storeOptions),
      })
    })
  }
}

async function startFleet(database, server, count: number, storeOptions) {
  const warnings = captureWarnings()
  const prefix = randomUUID()

  async function startInstance(index: number, options) {
    const link = await database.link(server)
    const { store, ping } = await database.open(server, link, options, index)
    const limiter = ({ name = 'api', ...rest }) => createLimiter({ name: `${prefix} ${name}`, store, ...rest })
    const canary = limiter({ name: 'canary', onStoreError: 'allow' })
    const until = (degraded: boolean) =>
      vi.waitFor(async () => expect(await canary.consume('', { cost: 0 })).toMatchObject({ degraded }), patience)
    await until(false)
    return { link, store, ping, limiter, until }
  }

  const witness = await startInstance(0, { ...storeOptions, fallback: undefined, timeout: '15s' })
  const instances = []
  while (instances.length < count) instances.push(await startInstance(instances.length, storeOptions))
  warnings.length = 0
  return {
    warnings,
    instances,
    witness,
    /** One for each instance. */
    limiters: (options) => instances.map(({ limiter }) => limiter(options)),
    /** Resolves once every instance has noticed. */
    async cut() {
      for (const { link } of instances) link.cut()
      await Promise.all(instances.map(({ until }) => until(true)))
    },
    async restore() {
      for (const { link } of instances) link.restore()
      await Promise.all(instances.map(({ until }) => until(false)))
    },
    freeze() {
      database.freeze(server)
      onTestFinished(() => database.thaw(server))
    },
    thaw: () => database.thaw(server),
  }
}

/** How many of `calls` pass, one after another. */
export async function admitted(limiter, calls: number, key = 'key', options = undefined) {
  let count = 0
  for (let call = 0; call < calls; call++) if ((await limiter.consume(key, options)).allowed) count++
  return count
}

export const usedOf = async (limiter, key = 'key') => (await limiter.peek(key)).policies[0].used
