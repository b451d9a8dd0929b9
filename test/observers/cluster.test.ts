import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { ownRedis } from '../redis/failures/instance.ts'
import { describeRedis } from '../redis/servers.ts'

const PROGRAM = fileURLToPath(new URL('programs/cluster.mjs', import.meta.url))

describeRedis("four workers under prom-client's AggregatorRegistry", () => {
  test("show a store that one has lost as down, and one worker's concurrency", { timeout: 60_000 }, async () => {
    const [shared, own] = [await ownRedis(), await ownRedis()]
    const primary = spawn(process.execPath, ['--no-warnings', PROGRAM, shared.port, own.port], {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    onTestFinished(() => void primary.kill())
    const lines = createInterface({ input: primary.stdout })[Symbol.asyncIterator]()
    await lines.next()
    async function scrape() {
      primary.stdin.write('\n')
      return JSON.parse((await lines.next()).value).split('\n')
    }

    const healthy = await scrape()
    await own.kill()
    const failing = await scrape()
    expect.soft(healthy).toContain('spillway_store_up{limiter="api"} 1')
    expect.soft(failing).toContain('spillway_store_up{limiter="api"} 0')
    expect.soft(failing).toContain('spillway_shed_concurrency{limiter="work"} 30')
    expect.soft(failing).toContain('spillway_degraded_total{limiter="api"} 1')
  })
})
