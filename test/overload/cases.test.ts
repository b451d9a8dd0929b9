// Ordinary services with default options, over real sockets. On Node they use Express.
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeAll, describe, expect, test } from 'vitest'
import { installTool } from '../../scripts/tools.mjs'
import { seededIntegers } from '../random.mjs'
import { inMatrix, matrixTest } from '../tiers.js'
import { medianMs, served, shareServed, startService, steadily } from './traffic.js'

// A server on a busy machine is truly overloaded, and rightly sheds. So a case may be tried again.
describe('shed with default options', { timeout: 40_000, retry: 2 }, () => {
  test('an upstream that slows from 20 to 800 ms, with no queue, has nothing refused', async () => {
    const { call } = await startService()
    const latencyAt = (second) => 20 + 780 * Math.min(1, Math.max(0, second - 1) / 4)
    const answers = await steadily(100, 6, (at) => call(`/sleep?ms=${latencyAt(at)}`))
    expect(shareServed(answers)).toBe(1)
  })

  for (const [run, fastRate] of [
    [matrixTest, 50],
    [test, 10],
  ]) {
    run(`a drowning pool is limited, and a fast route at ${fastRate} a second is not`, async () => {
      const { call, heard } = await startService({ poolSize: 10 })
      const [slow, fast] = await Promise.all([
        steadily(100, 8, () => call('/pool?ms=200')),
        steadily(fastRate, 8, () => call('/sleep?ms=5')),
      ])
      const late = served(slow.slice(-200))
      expect((await heard()).limited).toEqual(['GET /pool'])
      expect(shareServed(fast)).toBe(1)
      // The pool can serve 100 in those two seconds. Without a limit they would take 7 seconds each.
      expect(late.length).toBeGreaterThan(70)
      expect(medianMs(late)).toBeLessThan(1000)
    })
  }

  matrixTest('200 workers that start at once on a small pool do not hold up an important caller', async () => {
    const { call } = await startService({ poolSize: 4 })
    const end = performance.now() + 9000
    const workers = Array.from({ length: 200 }, async () => {
      while (performance.now() < end) await call('/pool?ms=40')
    })
    await sleep(7000)
    const important = await steadily(10, 2, () => call('/pool?ms=40&priority=1'))
    await Promise.all(workers)
    expect(shareServed(important)).toBe(1)
    expect(medianMs(important)).toBeLessThan(300)
  })

  test("a lone visitor's page of two heavy calls and six assets gets no 503", async () => {
    const { call } = await startService()
    const paths = ['/spin?ms=250', '/spin?ms=250', ...Array.from('abcdef', (name) => `/assets/${name}.css`)]
    const pages = await steadily(2 / 3, 4.5, () => Promise.all(paths.map((path) => call(path))))
    expect(shareServed(pages.flat())).toBe(1)
  })

  test('a tenant that sends four times the capacity costs a quiet one nothing', async () => {
    const { call } = await startService({ poolSize: 4 })
    const [loud, quiet] = await Promise.all([
      steadily(390, 5, () => call('/pool?ms=40&tenant=loud')),
      steadily(10, 5, () => call('/pool?ms=40&tenant=quiet')),
    ])
    expect(shareServed(quiet)).toBe(1)
    expect(shareServed(loud)).toBeLessThan(0.5)
  })

  matrixTest('at three times the CPU capacity, on new connections, the higher priority is served', async () => {
    const { call } = await startService()
    const send = (priority) => () => call(`/spin?ms=20&priority=${priority}`, { newConnection: true })
    const [lower, higher] = await Promise.all([steadily(120, 7, send(0)), steadily(30, 7, send(1))])
    expect(shareServed(higher)).toBeGreaterThanOrEqual(0.99)
    expect(shareServed(lower)).toBeLessThan(0.5)
  })

  matrixTest('slow handlers that vary twelvefold, with no bound on capacity, have nothing refused', async () => {
    const { call } = await startService()
    const below = seededIntegers(1)
    const answers = await steadily(100, 5, () => call(`/sleep?ms=${250 + below(2750)}`))
    expect(shareServed(answers)).toBe(1)
  })

  // Bun and Deno give no idle time, so `shed` watches latency alone there.
  describe.each(
    inMatrix(
      ['bun', '1.3', ['--no-install']],
      ['deno', '2.8', ['run', '--cached-only', '--no-lock', '--allow-net=127.0.0.1', '--allow-read', '--allow-env']],
    ),
  )('%s', { timeout: 40_000 }, (name, version, args) => {
    let command: string[]
    beforeAll(() => {
      command = [installTool(`${name}=${version}`, name), ...args]
    }, 300_000)

    test.each([false, true])('an idle server queues and reports nothing, with dryRun %s', async (dryRun) => {
      const { call, heard } = await startService({ dryRun }, command)
      expect(shareServed(await steadily(20, 2, () => call('/sleep?ms=1')))).toBe(1)
      expect(await heard()).toEqual({ waited: 0, shed: 0, limited: [] })
    })

    test('an overloaded pool is limited', async () => {
      const { call, heard } = await startService({ poolSize: 4 }, command)
      const late = served((await steadily(200, 5, () => call('/pool?ms=40'))).slice(-200))
      expect((await heard()).limited).toEqual(['GET /pool'])
      // The pool can serve 100 in that second. Without a limit they would take over 4 seconds each.
      expect(late.length).toBeGreaterThan(50)
      expect(medianMs(late)).toBeLessThan(1000)
    })
  })
})
