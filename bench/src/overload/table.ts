import { figure, table } from '../report/table.js'
import type { Outcome } from './client.js'
import type { Sample } from './load.js'
import { type Measurement, servedRate } from './measure.js'

const HEADING = [
  'scenario (capacity a second)',
  'contender',
  'seconds counted',
  'served in time, of capacity',
  'important or quiet served',
  'p99, ms',
  'shed',
  'timed out',
  'timed out, whole run',
]

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`
}

function shareOf(samples: readonly Sample[], wanted: Outcome): string {
  return percent(samples.filter(({ outcome }) => outcome === wanted).length / samples.length)
}

function p99(samples: readonly Sample[]): string {
  const latencies = samples.filter(({ outcome }) => outcome === 'served').map(({ latencyMs }) => latencyMs)
  if (latencies.length === 0) return '–'
  return latencies.sort((a, b) => a - b)[Math.ceil(latencies.length * 0.99) - 1].toFixed(0)
}

function titleOf({ scenario, phase, capacity }: Measurement): string {
  return `${scenario.title}${phase.title ? `, ${phase.title}` : ''}${scenario.service.rate ? '' : ` (${figure(capacity)})`}`
}

export function overloadTable(measurements: readonly Measurement[]): string {
  const titles = measurements.map(titleOf)
  const lines = measurements.map((measurement, index) => {
    const { scenario, contender, phase, capacity, counted, wholeRun } = measurement
    const important = counted.filter((sample) => sample.important)
    return [
      titles[index] === titles[index - 1] ? '' : titles[index],
      contender,
      `${phase.leftOut} to ${phase.seconds}`,
      scenario.service.rate ? '–' : percent(servedRate(measurement) / capacity),
      shareOf(important, 'served'),
      p99(counted),
      shareOf(counted, 'shed'),
      shareOf(counted, 'timed out'),
      shareOf(wholeRun.samples, 'timed out'),
    ]
  })
  const runs = [...new Set(measurements.map(({ wholeRun }) => wholeRun))]
  const failed = runs.flatMap(({ samples }) => samples).filter(({ outcome }) => outcome === 'failed').length
  const cpu = percent(Math.max(...runs.map((run) => run.cpu)))
  return `${table(HEADING, lines)}\n\nRequests that failed in another way: ${failed}. A load process took at most ${cpu} of a core.`
}
