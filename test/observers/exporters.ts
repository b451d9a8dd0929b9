import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics'
import { openTelemetry } from '@spillway/core/opentelemetry'
import { prometheus } from '@spillway/core/prometheus'
import { Registry } from 'prom-client'
import { onTestFinished } from 'vitest'

/** The OpenTelemetry SDK. `collect` resolves to the metrics of one export. */
export function sdk(temporality = AggregationTemporality.CUMULATIVE) {
  const exporter = new InMemoryMetricExporter(temporality)
  const reader = new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: 3_600_000 })
  const provider = new MeterProvider({ readers: [reader] })
  onTestFinished(() => provider.shutdown())
  async function collect() {
    exporter.reset()
    await reader.forceFlush()
    return exporter.getMetrics().flatMap(({ scopeMetrics }) => scopeMetrics.flatMap(({ metrics }) => metrics))
  }
  return { provider, collect }
}

function withPrometheus() {
  const registry = new Registry()
  const names = {
    decisions: 'spillway_decisions_total',
    near: 'spillway_near_limit_total',
    degraded: 'spillway_degraded_total',
    up: 'spillway_store_up',
    shed: 'spillway_shed_total',
    wait: 'spillway_shed_wait_seconds',
    concurrency: 'spillway_shed_concurrency',
    route: 'spillway_shed_route_limited',
    delay: 'spillway_delay_seconds',
    calls: 'spillway_client_calls_total',
    callWait: 'spillway_client_wait_seconds',
  }
  const values = async (metric) => (await registry.getSingleMetric(names[metric]).get()).values
  return {
    observer: (options = {}) => prometheus({ registry, ...options }),
    series: async (metric) => (await values(metric)).map(({ labels, value }) => ({ ...labels, value })),
    async delays(metric = 'delay') {
      const [sum, count] = (await values(metric)).filter(({ metricName }) => !metricName.endsWith('_bucket'))
      return { ...sum.labels, sum: sum.value, count: count.value }
    },
    text: () => registry.metrics(),
  }
}

function withOpenTelemetry() {
  const { provider, collect } = sdk()
  const names = {
    decisions: 'spillway.decisions',
    near: 'spillway.near_limit',
    degraded: 'spillway.degraded',
    up: 'spillway.store.up',
    shed: 'spillway.shed',
    wait: 'spillway.shed.wait',
    concurrency: 'spillway.shed.concurrency',
    route: 'spillway.shed.route.limited',
    delay: 'spillway.delay',
    calls: 'spillway.client.calls',
    callWait: 'spillway.client.wait',
  }
  async function series(metric) {
    const found = (await collect()).find(({ descriptor }) => descriptor.name === names[metric])
    return (found?.dataPoints ?? []).map(({ attributes, value }) => ({ ...attributes, value }))
  }
  return {
    observer: (options = {}) => openTelemetry({ meter: provider.getMeter('test'), ...options }),
    series,
    async delays(metric = 'delay') {
      const [{ value, ...labels }] = await series(metric)
      return { ...labels, sum: value.sum, count: value.count }
    },
    text: async () => JSON.stringify((await collect()).map(({ dataPoints }) => dataPoints)),
  }
}

/** Each `open` gives a fresh registry or provider: a way to make observers on it, and to read it back. */
export const exporters = [
  { name: 'prometheus', open: withPrometheus },
  { name: 'openTelemetry', open: withOpenTelemetry },
]
