import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { describeWith } from './programs.ts'
import { get } from './start-example.ts'
import { source, startApp, startPrometheus } from './start-monitoring.ts'

const dashboard = JSON.parse(readFileSync(join(source, 'dashboard.json'), 'utf8'))
const panels = dashboard.panels.filter(({ type }) => type !== 'row')
const [datasource, limiter] = dashboard.templating.list

const within = (low, high) => expect.toSatisfy((value) => value > low && value <= high, `in (${low}, ${high}]`)
const rate = within(0, 100)
const share = within(0, 1)
const soon = (check) => vi.waitFor(check, { timeout: 15_000, interval: 100 })

/** What each panel must show after the traffic, by legend. It may show more. */
const DURING_THE_OUTAGE = {
  Store: { Store: 0 },
  'Shed (503)': { 'Shed (503)': rate },
  'Denied (429)': { 'Denied (429)': within(0, 0.9) },
  Decisions: { Decisions: rate },
  'Decisions by outcome': {
    'api allowed': rate,
    'api denied': rate,
    'export allowed': rate,
    'search would_deny': rate,
  },
  'Denials by policy and plan': { 'api api base denied': rate, 'search search base would_deny': rate },
  'Near the limit': { 'api base': share },
  'Delay of delayed calls': { 'export base p50': within(0, 1), 'export base p99': within(0.025, 2.5) },
  'Shed by outcome': { 'report shed': rate },
  'Wait in the queue': { 'report p50': within(0.01, 5), 'report p99': within(0.05, 5) },
  'Concurrency limit': { report: 2 },
  'Limited routes': { report: 0 },
  'Processes without the store': { api: 1, export: 1, search: 1 },
  'Decisions without the store': { api: rate, export: rate, search: rate },
  'Calls by outcome': { 'partner answered': rate },
  'Wait before sending': { 'partner p50': within(0, 60), 'partner p99': within(0, 60) },
}

/** Runs every panel's queries as Grafana does. Resolves to the last values, by title and legend. */
async function show(api, limiters: string) {
  const now = Date.now() / 1000
  const shown = {}
  for (const { title, targets } of panels) {
    shown[title] = {}
    for (const { expr, instant, legendFormat } of targets) {
      const query = expr.replaceAll('$limiter', limiters).replaceAll('$__rate_interval', '2m')
      const { result } = await (instant
        ? api('query', { query })
        : api('query_range', { query, start: now - 60, end: now, step: 1 }))
      for (const { metric, value, values = [value] } of result) {
        const legend = legendFormat.replace(/{{(\w+)}}/g, (_, label) => metric[label])
        const numbers = values.map(([, number]) => Number(number))
        expect(shown[title], 'two series share a legend').not.toHaveProperty([legend])
        expect(legend).not.toContain('undefined')
        expect(
          numbers.filter((number) => !Number.isFinite(number) || number < 0),
          title,
        ).toEqual([])
        shown[title][legend] = numbers.at(-1)
      }
    }
  }
  return shown
}

test('every panel has a unit, a short description and the chosen data source, and covers no other', () => {
  expect(datasource).toMatchObject({ name: 'datasource', type: 'datasource', query: 'prometheus' })
  for (const user of [limiter, ...panels]) expect(user.datasource.uid).toMatch(/^\$\{datasource\}$/)
  for (const { title, description, fieldConfig } of panels) {
    expect(description, title).toMatch(/^.{20,120}$/)
    expect(['none', 'percentunit', 'reqps', 's'], title).toContain(fieldConfig.defaults.unit)
  }
  const cells = dashboard.panels.flatMap(({ gridPos: { x, y, w, h } }) =>
    Array.from({ length: w * h }, (_, n) => `${x + (n % w)},${y + Math.floor(n / w)}`),
  )
  expect(new Set(cells).size).toBe(cells.length)
  expect(new Set(dashboard.panels.map(({ id }) => id)).size).toBe(dashboard.panels.length)
})

test('every metric that the app exposes is in a panel', async () => {
  const { url } = await startApp()
  const metrics = await (await fetch(new URL('/metrics', url))).text()
  const exposed = metrics.match(/(?<=^# TYPE )spillway_\w+/gm)
  const queried = panels.flatMap(({ targets }) => targets.flatMap(({ expr }) => expr.match(/spillway_\w+/g)))
  expect(new Set(queried.map((name) => name.replace(/_bucket$/, '')))).toEqual(new Set(exposed))
})

describeWith(['prometheus'], 'the dashboard on Prometheus', ({ prometheus }) => {
  describeRedis('and Redis', () => {
    test('shows a healthy service, and then an incident', { timeout: 90_000 }, async () => {
      const redis = await startRedis()
      onTestFinished(() => redis.stop())
      const { url } = await startApp({ REDIS_URL: `redis://${host}:${redis.port}` })
      const { api, scraped } = await startPrometheus(prometheus, url)

      /** A rate needs a rise between two scrapes, so each phase calls this twice. */
      async function send(count: number, ...paths: string[]) {
        await Promise.all(paths.flatMap((path) => Array.from({ length: count }, () => get(new URL(path, url)))))
        await scraped()
      }

      await send(1, '/')
      await send(1, '/')
      await soon(async () =>
        expect(await show(api, limiter.allValue)).toMatchObject({
          Store: { Store: 1 },
          'Shed (503)': { 'Shed (503)': 0 },
          'Denied (429)': { 'Denied (429)': 0 },
          'Near the limit': { 'api base': 0 },
          'Processes without the store': { api: 0 },
        }),
      )

      const flood = () => send(30, '/', '/search', '/export', '/report').then(() => send(2, '/partner'))
      await flood()
      await flood()
      await redis.kill()
      await flood()
      await flood()
      expect(Object.keys(DURING_THE_OUTAGE)).toEqual(panels.map(({ title }) => title))
      await soon(async () => expect(await show(api, limiter.allValue)).toMatchObject(DURING_THE_OUTAGE))

      const [, selector, label] = limiter.query.match(/^label_values\((.+), (\w+)\)$/)
      expect(await api(`label/${label}/values`, { 'match[]': selector })).toEqual([
        'api',
        'export',
        'partner',
        'report',
        'search',
      ])

      // Grafana writes a choice of several as (a|b).
      await soon(async () => {
        const chosen = await show(api, '(search|report)')
        expect(chosen['Denied (429)']).toEqual({ 'Denied (429)': 0 })
        expect(chosen['Decisions without the store']).toEqual({ search: rate })
        expect(chosen['Concurrency limit']).toEqual({ report: 2 })
      })
      expect(Object.values(await show(api, 'unknown')).flatMap(Object.keys)).toEqual([])
    })
  })
})
