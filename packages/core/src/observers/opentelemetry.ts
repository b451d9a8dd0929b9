import { type Meter, metrics } from '@opentelemetry/api'
import { invalidOption } from '../errors.js'
import type { Observer } from '../limiter/observers.js'
import { checkOptionNames } from '../options/checks.js'
import { DELAY_BUCKETS_SECONDS, DESCRIPTIONS, metricsObserver, WAIT_BUCKETS_SECONDS } from './metrics.js'
import { checkNearAt } from './nearness.js'

export interface OpenTelemetryOptions {
  /** Default: a meter of the global provider, which must be registered by now. */
  meter?: Meter | undefined
  /** The share of an allowance from which a key counts as near its limit. Default 0.8. */
  nearAt?: number | undefined
}

/**
 * An observer that records metrics through the OpenTelemetry API.
 *
 * @example app.use(rateLimit({ name: 'api', observers: [openTelemetry({ meter })] }))
 */
export function openTelemetry(options: OpenTelemetryOptions = {}): Observer {
  checkOptionNames(options, ['meter', 'nearAt'])
  const { meter = metrics.getMeter('spillway') } = options
  if (typeof meter?.createCounter !== 'function') {
    throw invalidOption('meter', meter, "give a meter, such as provider.getMeter('spillway')")
  }
  const nearAt = checkNearAt(options.nearAt)

  const decisions = meter.createCounter('spillway.decisions', { description: DESCRIPTIONS.decision })
  const nearLimit = meter.createCounter('spillway.near_limit', { description: DESCRIPTIONS.nearLimit })
  const degraded = meter.createCounter('spillway.degraded', { description: DESCRIPTIONS.degraded })
  const delay = meter.createHistogram('spillway.delay', {
    description: DESCRIPTIONS.delay,
    unit: 's',
    advice: { explicitBucketBoundaries: [...DELAY_BUCKETS_SECONDS] },
  })
  // Observed, so that every export has it and not only the one after a change.
  const storeUp = new Map<string, number>()
  meter.createObservableGauge('spillway.store.up', { description: DESCRIPTIONS.store }).addCallback((result) => {
    for (const [limiter, up] of storeUp) result.observe(up, { limiter })
  })
  const shed = meter.createCounter('spillway.shed', { description: DESCRIPTIONS.shed })
  const wait = meter.createHistogram('spillway.shed.wait', {
    description: DESCRIPTIONS.wait,
    unit: 's',
    advice: { explicitBucketBoundaries: [...WAIT_BUCKETS_SECONDS] },
  })
  const limits = new Map<string, number>()
  meter
    .createObservableGauge('spillway.shed.concurrency', { description: DESCRIPTIONS.concurrency })
    .addCallback((result) => {
      for (const [limiter, limit] of limits) result.observe(limit, { limiter })
    })
  const routes = new Map<string, { limiter: string; route: string; count: number }>()
  meter
    .createObservableGauge('spillway.shed.route.limited', { description: DESCRIPTIONS.limitedRoute })
    .addCallback((result) => {
      for (const { count, ...labels } of routes.values()) result.observe(count, labels)
    })
  const calls = meter.createCounter('spillway.client.calls', { description: DESCRIPTIONS.call })
  const callWait = meter.createHistogram('spillway.client.wait', {
    description: DESCRIPTIONS.callWait,
    unit: 's',
    advice: { explicitBucketBoundaries: [...DELAY_BUCKETS_SECONDS] },
  })

  return metricsObserver(
    {
      decision: (labels, count) => decisions.add(count, labels),
      nearLimit: (labels, count) => nearLimit.add(count, labels),
      degraded: (labels, count) => degraded.add(count, labels),
      delay: (labels, seconds) => delay.record(seconds, labels),
      store: (limiter, up) => storeUp.set(limiter, up),
      shed: (labels, count) => shed.add(count, labels),
      wait: (labels, seconds) => wait.record(seconds, labels),
      concurrency: (limiter, limit) => limits.set(limiter, limit),
      call: (labels, count) => calls.add(count, labels),
      callWait: (labels, seconds) => callWait.record(seconds, labels),
      limitedRoute: (limiter, route, count) => routes.set(`${limiter}\n${route}`, { limiter, route, count }),
    },
    nearAt,
  )
}
