import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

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
