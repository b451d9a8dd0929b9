import { figure, table } from '../report/table.js'
import { AIMS, type Aim, judge, type Outcome } from './aims.js'
import { finalLatencyOf, type Service } from './services.js'

const SERVICES = 1000

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`
const isQuick = ({ routes }: Service): boolean => routes.every((route) => finalLatencyOf(route) < 1000)

/** How many generated services meet each aim, and then each one that misses. */
export async function measureSimulation(): Promise<string> {
  const outcomes = Array.from({ length: SERVICES }, (_, index) => judge(index + 1))
  const misses: string[] = []
  const lines = Object.entries(AIMS).map(([aim, { title, isMet }]) => {
    const shareOf = (outcome: Outcome): number => outcome[aim as Aim] as number
    const all = outcomes.filter((outcome) => aim in outcome).sort((one, other) => shareOf(one) - shareOf(other))
    const met = (some: Outcome[]): string => percent(some.map(shareOf).filter(isMet).length / some.length)
    for (const outcome of all.filter((one) => !isMet(shareOf(one)))) {
      misses.push(`${title}, but ${percent(shareOf(outcome))}: ${describe(outcome.service)}`)
    }
    const quick = all.filter(({ service }) => isQuick(service))
    return [title, String(all.length), met(all), met(quick), percent(shareOf(all[all.length >> 1]))]
  })
  const heading = ['aim', 'services', 'meet it', 'of those with latencies under 1 s', "the median service's figure"]
  return `${misses.join('\n')}\n\n${table(heading, lines)}`
}

function describe({ seed, callers, onsetMs, tenants, routes, pools }: Service): string {
  const parts = routes.map(({ latencyMs, spread, slowdown, pool }) => {
    const slowing = slowdown > 1 ? ` slowing ${figure(slowdown)}×` : ''
    const behind =
      pool === undefined ? 'no pool' : `pool ${pool} of ${pools[pool].size} at ${figure(pools[pool].load)}×`
    return `${figure(latencyMs)} ms ${spread}${slowing}, ${behind}`
  })
  const loop = callers ? `${callers} callers` : 'open loop'
  return `seed ${seed}, ${loop}${onsetMs ? '' : ' from the first request'}, ${tenants} tenants; ${parts.join('; ')}`
}
