import { spawnSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { isMatrix } from '../tiers.ts'
import { describeWith } from './programs.ts'
import { get } from './start-example.ts'
import { eventually, source, startApp, startPrometheus } from './start-monitoring.ts'

const HEADERS_OF_PLAN = { base: {}, pro: { 'X-API-Key': 'pro-demo-key' } }

/** Sends 300 requests under each plan, ten at a time, and counts what the responses say. */
async function load(url: URL) {
  const seen = { decisions: {}, nearLimit: {} }
  function count(counts, name) {
    counts[name] = (counts[name] ?? 0) + 1
  }
  async function client(plan) {
    for (let sent = 0; sent < 60; sent++) {
      const { status, headers } = await get(url, HEADERS_OF_PLAN[plan])
      count(seen.decisions, `${plan} ${{ 200: 'allowed', 429: 'denied' }[status]}`)
      const shareLeft = Number(headers.get('RateLimit-Remaining')) / Number(headers.get('RateLimit-Limit'))
      if (status === 200 && shareLeft <= 0.2) count(seen.nearLimit, plan)
    }
  }
  await Promise.all(Object.keys(HEADERS_OF_PLAN).flatMap((plan) => Array(5).fill(plan).map(client)))
  return seen
}

describeWith(['prometheus', 'promtool'], 'the monitoring example', ({ prometheus, promtool }) => {
  function expectPromtoolToPass(args: string[], input = '') {
    const { status, stdout, stderr } = spawnSync(promtool, args, { cwd: source, input, encoding: 'utf8' })
    expect(status, stdout + stderr).toBe(0)
  }

  test.each(['check config prometheus.yml', 'check rules rules.yml', 'test rules rules.test.yml'])(
    'passes promtool %s',
    (command) => expectPromtoolToPass(command.split(' ')),
  )

  test('logs alerts under load, and serves metrics that promtool accepts', async () => {
    const { url, printed } = await startApp()
    await load(url)
    await printed('near-limit for account-1')
    await printed('over-limit for ip:127.0.0.1')

    const metrics = await (await fetch(new URL('/metrics', url))).text()
    expect(metrics).toContain('outcome="denied"')
    expectPromtoolToPass(['check', 'metrics'], metrics)
  })

  test('gives Prometheus the counts that the client saw', { timeout: 60_000 }, async () => {
    const { url } = await startApp()
    const { query } = await startPrometheus(prometheus, url)
    const { decisions, nearLimit } = await load(url)

    expect(Object.keys(decisions).sort()).toEqual(['base allowed', 'base denied', 'pro allowed', 'pro denied'])
    expect(Object.keys(nearLimit).sort()).toEqual(['base', 'pro'])
    await eventually(() => query('spillway_decisions_total > 0', 'plan', 'outcome')).toEqual(decisions)
    await eventually(() => query('spillway_near_limit_total > 0', 'plan')).toEqual(nearLimit)

    // The rules match the names and labels that the app really serves.
    const alerts = () => query('ALERTS{plan="base"}', 'alertname', 'limiter')
    await eventually(async () => {
      await get(url)
      return alerts()
    }).toEqual({ 'SpillwayDenying api': 1, 'SpillwayNearLimit api': 1 })
  })

  if (!isMatrix) return
  describeRedis('with REDIS_URL', () => {
    test('shows Prometheus an outage, and its end', { timeout: 60_000 }, async () => {
      const redis = await startRedis()
      onTestFinished(() => redis.stop())
      const { url, printed } = await startApp({ REDIS_URL: `redis://${host}:${redis.port}` })
      const { query } = await startPrometheus(prometheus, url)
      const alerts = () => query('ALERTS{alertname="SpillwayStoreDown"}', 'limiter')
      await get(url)
      await eventually(() => query('spillway_store_up', 'limiter')).toEqual({ api: 1 })

      await redis.kill()
      expect((await get(url)).status).toBe(200)
      await printed('store-down for api')
      await eventually(alerts).toEqual({ api: 1 })

      await redis.restart()
      await printed('store-up for api')
      await eventually(alerts).toEqual({})
    })
  })
})
