import { Counter, Gauge, Histogram, type Registry, type RegistryContentType, register } from 'prom-client'
import { invalidOption } from '../errors.js'
import type { Observer } from '../limiter/observers.js'
import { checkOptionNames } from '../options/checks.js'
import { DELAY_BUCKETS_SECONDS, DESCRIPTIONS, metricsObserver, WAIT_BUCKETS_SECONDS } from './metrics.js'
import { checkNearAt } from './nearness.js'

export interface PrometheusOptions {
  /** Default: prom-client's global registry. Any number of limiters may share one. */
  registry?: Registry<RegistryContentType> | undefined
  /** The share of an allowance from which a key counts as near its limit. Default 0.8. */
  nearAt?: number | undefined
}

/**
 * An observer that keeps prom-client metrics.
 *
 * @example app.use(rateLimit({ name: 'api', observers: [prometheus({ registry })] }))
 */
export function prometheus(options: PrometheusOptions = {}): Observer {
  checkOptionNames(options, ['registry', 'nearAt'])
  const { registry = register } = options
  if (typeof registry?.getSingleMetric !== 'function') {
    throw invalidOption('registry', registry, "give prom-client's register, or a new Registry()")
  }
  const nearAt = checkNearAt(options.nearAt)

  /** A registry refuses a second metric of one name, so limiters share the first. */
  function metric<Metric>(
    Kind: new (config: never) => Metric,
    name: string,
    help: string,
    labelNames: string[],
    more = {},
  ): Metric {
    const config = { name, help, labelNames, registers: [registry], ...more }
    return (registry.getSingleMetric(name) as Metric | undefined) ?? new Kind(config as never)
  }

  const decisions = metric(Counter, 'spillway_decisions_total', DESCRIPTIONS.decision, [
    'limiter',
    'policy',
    'plan',
    'outcome',
  ])
  const nearLimit = metric(Counter, 'spillway_near_limit_total', DESCRIPTIONS.nearLimit, ['limiter', 'policy', 'plan'])
  const degraded = metric(Counter, 'spillway_degraded_total', DESCRIPTIONS.degraded, ['limiter'])
  const delay = metric(Histogram, 'spillway_delay_seconds', DESCRIPTIONS.delay, ['limiter', 'plan'], {
    buckets: [...DELAY_BUCKETS_SECONDS],
  })
  // Under node:cluster, prom-client would add up the workers' gauges. The store is down if any worker has lost it.
  const storeUp = metric(Gauge, 'spillway_store_up', DESCRIPTIONS.store, ['limiter'], { aggregator: 'min' })
  const shed = metric(Counter, 'spillway_shed_total', DESCRIPTIONS.shed, ['limiter', 'outcome'])
  const wait = metric(Histogram, 'spillway_shed_wait_seconds', DESCRIPTIONS.wait, ['limiter'], {
    buckets: [...WAIT_BUCKETS_SECONDS],
  })
  // 0 stands for no limit, so a sum is nobody's limit, and the least would hide a worker that has one.
  const concurrency = metric(Gauge, 'spillway_shed_concurrency', DESCRIPTIONS.concurrency, ['limiter'], {
    aggregator: 'max',
  })
  const limitedRoute = metric(Gauge, 'spillway_shed_route_limited', DESCRIPTIONS.limitedRoute, ['limiter', 'route'], {
    aggregator: 'max',
  })
  const calls = metric(Counter, 'spillway_client_calls_total', DESCRIPTIONS.call, ['limiter', 'outcome'])
  const callWait = metric(Histogram, 'spillway_client_wait_seconds', DESCRIPTIONS.callWait, ['limiter'], {
    buckets: [...DELAY_BUCKETS_SECONDS],
  })

  return metricsObserver(
    {
      decision: (labels, count) => decisions.inc(labels, count),
      nearLimit: (labels, count) => nearLimit.inc(labels, count),
      degraded: (labels, count) => degraded.inc(labels, count),
      delay: (labels, seconds) => delay.observe(labels, seconds),
      store: (limiter, up) => storeUp.set({ limiter }, up),
      shed: (labels, count) => shed.inc(labels, count),
      wait: (labels, seconds) => wait.observe(labels, seconds),
      concurrency: (limiter, limit) => concurrency.set({ limiter }, limit),
      call: (labels, count) => calls.inc(labels, count),
      callWait: (labels, seconds) => callWait.observe(labels, seconds),
      limitedRoute: (limiter, route, count) => limitedRoute.set({ limiter, route }, count),
    },
    nearAt,
  )
}
