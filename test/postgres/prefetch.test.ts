import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { testPrefetch } from '../stores/prefetch.ts'
import { testPrefetchRace } from '../stores/prefetch-race.ts'
import { timeout, usePostgres } from './fixture.ts'
import { outages } from './outages.ts'
import { describePostgres } from './servers.ts'

const readOnly = outages.find(({ name }) => name === 'read-only')

describePostgres('prefetch on PostgreSQL', () => {
  const postgres = usePostgres()
  testPrefetch({
    store: postgres.store,
    async commandsDuring(work) {
      let commands = 0
      await work(postgres.store({ pool: postgres.newPool().on('acquire', () => commands++) }))
      return commands
    },
    outage: { begin: () => readOnly.begin(postgres), end: () => readOnly.end(postgres) },
  })
  testPrefetchRace(() => ({ library: 'pg', url: postgres.front.url, timeout }))

  test('only a limiter with the option loads its code, and a batch keeps no process alive', async () => {
    const program = `
      const { createLimiter } = require('@spillway/core')
      const pool = new (require('pg').Pool)({ connectionString: process.argv[1], allowExitOnIdle: true })
      const store = require('@spillway/postgres').postgresStore({ pool, timeout: '${timeout}' })
      const options = { name: 'exit', store, limit: 10_000, window: '365d' }
      const loaded = () => Object.keys(require.cache).some((file) => /dist.stores.prefetch./.test(file))
      async function main() {
        await createLimiter({ prefetch: true }).consume('other')
        await createLimiter({ ...options, prefetch: false }).consume('other')
        const before = loaded()
        const limiter = createLimiter({ ...options, prefetch: true })
        await limiter.consume('key', { cost: 100 })
        // If the batch's timer held the process, it would now do so for minutes.
        const { setTimeout } = globalThis
        globalThis.setTimeout = (task, ms, ...rest) => setTimeout(task, ms * 200, ...rest)
        await limiter.consume('key')
        console.log(before, loaded(), (await limiter.peek('key')).remaining)
      }
      main()`
    const options = { cwd: import.meta.dirname, timeout: 15_000, env: { NO_COLOR: '1' } }
    const args = ['--input-type=commonjs', '-e', program, postgres.front.url]
    expect((await promisify(execFile)(process.execPath, args, options)).stdout).toBe('false true 9800\n')
  })
})
