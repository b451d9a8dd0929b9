import { SHED } from '../contenders/shedders.js'
import type { Traffic } from './load.js'
import { measureCapacity, offerLoad } from './run.js'
import type { Phase, Scenario, Service } from './scenarios.js'

/** What came of one contender in one phase of a scenario. */
export interface Measurement {
  readonly scenario: Scenario
  readonly contender: string
  readonly phase: Phase
  /** Requests a second. */
  readonly capacity: number
  /** The phase's requests, less those of the seconds left out. */
  readonly counted: Traffic['samples']
  readonly wholeRun: Traffic
}

export async function measureOverload(
  scenarios: readonly Scenario[],
  contenders: readonly string[],
): Promise<Measurement[]> {
  const measurements: Measurement[] = []
  for (const scenario of scenarios) {
    console.error(`Measuring ${scenario.title}`)
    const { service, phases, shedOnly } = scenario
    const capacities: number[] = []
    for (const { slowdown = 1 } of phases) capacities.push(await capacityOf(service, slowdown))
    const runs: Promise<Measurement[]>[] = []
    for (const contender of contenders.filter((name) => name === SHED || !shedOnly)) {
      runs.push(measure(scenario, contender, capacities))
      // Overloaded servers beside it would take the cores, and `shed` would learn from their noise.
      if (!service.sleeps || contender === SHED) await runs.at(-1)
    }
    const byContender = await Promise.all(runs)
    measurements.push(...(byContender[0] ?? []).flatMap((_, phase) => byContender.map((own) => own[phase])))
  }
  return measurements
}

const knownCapacities = new Map<string, number>()

async function capacityOf(service: Service, slowdown: number): Promise<number> {
  const key = `${service.title} ${slowdown}`
  const capacity = service.rate ?? knownCapacities.get(key) ?? (await measureCapacity(service, slowdown))
  knownCapacities.set(key, capacity)
  return capacity
}

async function measure(scenario: Scenario, contender: string, capacities: number[]): Promise<Measurement[]> {
  const isShort = contender !== SHED && !scenario.service.sleeps
  const phases = scenario.phases.map((phase, index) => ({
    ...phase,
    seconds: isShort ? (phase.peerSeconds ?? phase.seconds) : phase.seconds,
    rate: phase.load * capacities[index],
  }))
  const wholeRun = await offerLoad(contender, scenario.service, phases)
  return phases.flatMap((phase, index) => {
    const { leftOut } = phase
    if (leftOut === undefined) return []
    const counted = wholeRun.samples.filter((sample) => sample.phase === index && sample.second >= leftOut)
    return [{ scenario, contender, phase, capacity: capacities[index], counted, wholeRun }]
  })
}

/** Requests a second that were served in time. */
export function servedRate({ counted, phase }: Measurement): number {
  return counted.filter(({ outcome }) => outcome === 'served').length / (phase.seconds - (phase.leftOut ?? 0))
}
