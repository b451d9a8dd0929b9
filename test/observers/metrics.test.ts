import { metrics } from '@opentelemetry/api'
import { AggregationTemporality } from '@opentelemetry/sdk-metrics'
import { createLimiter } from '@spillway/core'
import { openTelemetry } from '@spillway/core/opentelemetry'
import { prometheus } from '@spillway/core/prometheus'
import { register } from 'prom-client'
import { describe, expect, onTestFinished, test } from 'vitest'
import { expectThrown } from '../core/thrown.ts'
import { from } from '../http/client.ts'
import { freezeClock } from '../http/clock.ts'
import { fastify } from '../http/frameworks.ts'
import { captureWarnings } from '../http/warnings.ts'
import { hourly, spend } from './calls.ts'
import { exporters, sdk } from './exporters.ts'

freezeClock()

const api = { limiter: 'api', policy: 'api', plan: 'base' }

describe.each(exporters)('$name', ({ open: openWithZeros }) => {
  /** Leaves out the series that have counted nothing yet. */
  function open() {
    const exporter = openWithZeros()
    return { ...exporter, series: async (metric) => (await exporter.series(metric)).filter(({ value }) => value !== 0) }
  }

  test("starts a plan's counters at 0 with its first decision, and a second observer keeps their counts", async () => {
    const { observer, series } = openWithZeros()
    for (const observers of [[observer()], [observer()]]) spend(createLimiter({ name: 'api', observers }), 1)
    expect(await series('decisions')).toEqual([
      { ...api, outcome: 'allowed', value: 2 },
      { ...api, outcome: 'denied', value: 0 },
      { ...api, outcome: 'would_deny', value: 0 },
    ])
    expect(await series('near')).toEqual([{ ...api, value: 0 }])
    expect(await series('degraded')).toEqual([{ limiter: 'api', value: 0 }])
  })

  function measured(options, observerOptions = {}) {
    const exporter = open()
    const observers = [exporter.observer(observerOptions)]
    return { ...exporter, limiter: createLimiter({ name: 'api', ...options, observers }) }
  }

  test('counts decisions by outcome, and the admitted ones near the limit', async () => {
    const { limiter, series } = measured(hourly(10))
    spend(limiter, 14)
    expect(await series('decisions')).toEqual([
      { ...api, outcome: 'allowed', value: 10 },
      { ...api, outcome: 'denied', value: 4 },
    ])
    expect(await series('near')).toEqual([{ ...api, value: 3 }])
    expect(await series('degraded')).toEqual([])
    expect(await series('up')).toEqual([{ limiter: 'api', value: 1 }])
  })

  test('counts what a dry run would deny apart, and takes nearAt', async () => {
    const { limiter, series } = measured(hourly(10, { dryRun: true }), { nearAt: 0.5 })
    spend(limiter, 14)
    expect(await series('decisions')).toEqual([
      { ...api, outcome: 'allowed', value: 10 },
      { ...api, outcome: 'would_deny', value: 4 },
    ])
    expect(await series('near')).toEqual([{ ...api, value: 6 }])
  })

  test('counts a call once under a list, by the tightest policy', async () => {
    const free = [{ name: 'day', limit: 5, window: '1d' }, hourly(4, { name: 'hour' })]
    const { limiter, series } = measured({ plans: { free } })
    spend(limiter, 2, 'key', { plan: 'free', cost: 4 })
    expect(await series('decisions')).toEqual([
      { limiter: 'api', plan: 'free', policy: 'day', outcome: 'denied', value: 1 },
      { limiter: 'api', plan: 'free', policy: 'hour', outcome: 'allowed', value: 1 },
    ])
    expect(await series('near')).toMatchObject([{ plan: 'free', value: 1 }])
  })

  test('records the delays of delayed calls, in seconds', async () => {
    const { limiter, delays } = measured({ algorithm: 'leaky-bucket', limit: 4, window: '1s' })
    spend(limiter, 5)
    expect(await delays()).toEqual({ limiter: 'api', plan: 'base', count: 3, sum: 0.25 + 0.5 + 0.75 })
  })

  test('serves many limiters, with an observer each or one for all', async () => {
    const { observer, series } = open()
    const shared = observer()
    const numbers = Array.from({ length: 20 }, (_, index) => index + 1)
    for (const number of numbers) {
      spend(createLimiter({ name: `api-${number}`, observers: [number % 2 ? shared : observer()] }), number)
    }
    expect(await series('decisions')).toMatchObject(numbers.map((value) => ({ limiter: `api-${value}`, value })))
    expect(await series('up')).toHaveLength(20)
  })

  test("labels nothing by a key, an address, an unknown plan or a customer's own policy", async () => {
    captureWarnings()
    const { observer, series, text } = open()
    const plan = ({ query }) => (query.own ? [{ name: query.own, limit: 1 }] : query.plan)
    const options = { name: 'api', plans: { pro: { limit: 9 } }, key: ({ query }) => query.key, plan }
    const app = await fastify.start({ limiters: [hourly(1, { ...options, observers: [observer()] })] })
    for (let client = 1; client <= 5; client++) {
      await app.statuses(2, `/?plan=private-${client}`, from(`203.0.113.${client}`))
      await app.statuses(2, `/?key=private-${client}&own=private-${client}`)
    }
    const custom = { limiter: 'api', policy: 'custom', plan: 'custom' }
    expect(await series('decisions')).toEqual(
      [api, custom].flatMap((labels) => ['allowed', 'denied'].map((outcome) => ({ ...labels, outcome, value: 5 }))),
    )
    expect(await series('near')).toEqual([api, custom].map((labels) => ({ ...labels, value: 5 })))
    expect(await text()).not.toMatch(/private|203\.0\.113/)
  })

  test('refuses bad options', () => {
    expectThrown(() => open().observer({ nearAt: 80 }), 'SPILLWAY_INVALID_OPTION', ['nearAt'])
    expectThrown(() => open().observer({ prefix: 'x' }), 'SPILLWAY_UNKNOWN_OPTION', ['prefix'])
  })
})

test('prometheus uses the global registry by default', async () => {
  onTestFinished(() => register.clear())
  spend(createLimiter({ name: 'api', observers: [prometheus()] }), 2)
  expect(await register.metrics()).toContain(
    'spillway_decisions_total{limiter="api",policy="api",plan="base",outcome="allowed"} 2\n',
  )
})

test('openTelemetry uses the global provider by default', async () => {
  const { provider, collect } = sdk()
  metrics.setGlobalMeterProvider(provider)
  onTestFinished(() => metrics.disable())
  spend(createLimiter({ observers: [openTelemetry()] }), 2)
  expect((await collect())[0]).toMatchObject({
    descriptor: { name: 'spillway.decisions' },
    dataPoints: [{ value: 2 }, { value: 0 }, { value: 0 }],
  })
})

test("openTelemetry has the store's state in every export of deltas", async () => {
  const { provider, collect } = sdk(AggregationTemporality.DELTA)
  spend(createLimiter({ observers: [openTelemetry({ meter: provider.getMeter('test') })] }), 1)
  await collect()
  expect(await collect()).toMatchObject([{ descriptor: { name: 'spillway.store.up' }, dataPoints: [{ value: 1 }] }])
})

test('a registry or a meter of the wrong kind is refused', () => {
  expectThrown(() => prometheus({ registry: {} }), 'SPILLWAY_INVALID_OPTION', ['registry'])
  expectThrown(() => openTelemetry({ meter: sdk().provider }), 'SPILLWAY_INVALID_OPTION', ['meter'])
})
