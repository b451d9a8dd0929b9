import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { consumeAll, createLimiter } from '@spillway/core'
import { loadRows, SharedState } from '@spillway/core/internal/shared-store'
import { expect, test } from 'vitest'

/** A database that can only read and write. Each store that is made on `rows` stands for one process. */
function storeOn(rows) {
  const connection = {
    read: async (keys) => ({ now: Date.now(), rows: keys.flatMap((key) => rows.get(key) ?? []) }),
    async write(changed) {
      const lost = changed.filter(({ key, revision }) => rows.has(key) && rows.get(key).revision + 1 !== revision)
      for (const row of changed) {
        if (!lost.includes(row)) rows.set(row.key, { ...row, format: loadRows().FORMAT, bytes: row.records.length })
      }
      return lost.map(({ key }) => key)
    },
  }
  const database = {
    name: 'the map',
    timeout: 15_000,
    maxBatches: 1,
    connect: async (work) => {
      // All processes read before any writes.
      const read = async (keys) => {
        const found = await connection.read(keys)
        await new Promise(setImmediate)
        return found
      }
      await work({ ...connection, read })
    },
    failureOf: () => 'unknown',
    timeoutError: () => new Error('the map did not answer'),
    isFirstConnecting: () => false,
  }
  return loadRows().rowStore(database, new SharedState({}, database.timeout), undefined)
}

test('reading and writing rows is enough for one exact limit, and for parts', async () => {
  const rows = new Map()
  const limiters = [1, 2, 3].map(() => createLimiter({ name: 'api', limit: 10, window: '1h', store: storeOn(rows) }))
  const decisions = await Promise.all(Array.from({ length: 24 }, (_, index) => limiters[index % 3].consume('hot')))
  expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(10)

  const [limiter] = limiters
  const parts = { hot: { limiter, key: 'hot' }, other: { limiter, key: 'other' } }
  expect(await consumeAll(parts)).toMatchObject({ allowed: false, degraded: false })
  expect(await limiter.peek('other')).toMatchObject({ remaining: 10 })
})

test('a program on memory or Redis does not load the row store', async () => {
  const program = `
    const loaded = () => Object.keys(require.cache).some((file) => /dist.stores.rows./.test(file))
    const { createLimiter } = require('@spillway/core')
    const client = new (require('ioredis').Redis)({ lazyConnect: true })
    createLimiter({ limit: 1 })
    createLimiter({ name: 'api', limit: 1, store: require('@spillway/redis').redisStore({ client }) })
    const before = loaded()
    require('@spillway/postgres')
    console.log(before, loaded())`
  const options = { cwd: import.meta.dirname, timeout: 15_000, env: { NO_COLOR: '1' } }
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=commonjs', '-e', program], options)
  expect(stdout).toBe('false true\n')
})
