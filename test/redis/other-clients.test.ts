import { execFileSync } from 'node:child_process'
import { redisStore } from '@spillway/redis'
import { Redis } from '@upstash/redis'
import { expect, test } from 'vitest'
import { installTool } from '../../scripts/tools.mjs'
import { matrixTest } from '../tiers.ts'

test.each([true, false])(
  "Upstash's client is pointed to customStore (enableAutoPipelining: %s)",
  (enableAutoPipelining) => {
    const client = new Redis({
      url: 'http://127.0.0.1:1',
      token: 'secret',
      enableTelemetry: false,
      enableAutoPipelining,
    })
    expect(() => redisStore({ client })).toThrow(/Upstash's client.*customStore.*examples\/stores\/upstash\.ts/)
  },
)

matrixTest("Bun's client is pointed to the clients that work", () => {
  const bun = installTool('bun=1.3', 'bun')
  const program = `try { require('@spillway/redis').redisStore({ client: new Bun.RedisClient('redis://127.0.0.1:1') }) }
      catch (error) { console.log(error.message) }`
  const options = { cwd: new URL('.', import.meta.url), env: { ...process.env, DO_NOT_TRACK: '1' }, encoding: 'utf8' }
  expect(execFileSync(bun, ['--no-install', '-e', program], options)).toMatch(
    /Bun's client.*ioredis or node-redis.*customStore/,
  )
})
