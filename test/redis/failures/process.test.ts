import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { inMatrix } from '../../tiers.ts'
import { describeRedis, host, startRedis } from '../servers.ts'
import { frozen, killed } from './outages.ts'

const program = fileURLToPath(new URL('programs/close-in-outage.mjs', import.meta.url))

/** Rejects if the process crashes, as an unhandled rejection makes it do, or if it has to be killed. */
function run(input) {
  const args = ['--unhandled-rejections=strict', program, JSON.stringify({ host, ...input })]
  return promisify(execFile)(process.execPath, args, { timeout: 15_000 })
}

describeRedis('a process that closes its client during an outage', () => {
  // Most of the time goes on waiting for a process to end.
  describe.concurrent.each(['ioredis', 'redis', ...inMatrix('ioredis5', 'redis5')])('%s', (library) => {
    test.for([killed, frozen])('exits by itself when Redis is $name', async (outage, { onTestFinished }) => {
      const server = await startRedis()
      onTestFinished(server.stop)
      const running = run({ library, port: server.port, upAtStart: true })
      await Promise.race([once(running.child.stdout, 'data'), running])
      await outage.begin(server)
      const { stdout, stderr } = await running
      expect(stdout).toBe('shared\ndegraded\nclosed\n')
      expect(stderr).toContain('[SPILLWAY_STORE_DOWN]')
      expect(stderr).not.toMatch(/unhandled/i)
    })

    test('exits by itself when Redis was never up', async ({ onTestFinished }) => {
      const server = await startRedis()
      onTestFinished(server.stop)
      await server.kill()
      const { stdout, stderr } = await run({ library, port: server.port, upAtStart: false })
      expect(stdout).toBe('degraded\nclosed\n')
      expect(stderr.match(/\[SPILLWAY_STORE_DOWN\]/g)).toHaveLength(1)
      expect(stderr).not.toMatch(/unhandled/i)
    })
  })
})
