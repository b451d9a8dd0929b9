import { seeded } from '../random.js'
import { type Service, serviceOf, sum } from './services.js'
import { isInTime, type Request, simulate } from './simulate.js'

/** Each is a share. An aim that does not apply to the service is missing. */
export interface Outcome {
  readonly service: Service
  /** Of a service that would have served everything in time: its requests that were refused, or held by an experiment. */
  refused?: number
  held?: number
  /** Of the overloaded pools' time: what went to requests that were served in time. */
  capacity?: number
  /** The same in the last third of the run, when what piled up before the first experiment has mostly gone. */
  laterCapacity?: number
  /** Beside an overloaded pool: the requests that were served. */
  otherRoutes?: number
  quietTenants?: number
  important?: number
}

export type Aim = Exclude<keyof Outcome, 'service'>

const atLeast =
  (least: number) =>
  (share: number): boolean =>
    share >= least

export const AIMS: Record<Aim, { readonly title: string; readonly isMet: (share: number) => boolean }> = {
  refused: { title: 'healthy: no refusal', isMet: (share) => share === 0 },
  held: { title: 'healthy: experiments delay under 2%', isMet: (share) => share < 0.02 },
  capacity: { title: 'overloaded: 85% of capacity served in time', isMet: atLeast(0.85) },
  laterCapacity: { title: 'the same, in the last third of the run', isMet: atLeast(0.85) },
  otherRoutes: { title: 'routes that do not use the full pool: 99% served', isMet: atLeast(0.99) },
  quietTenants: { title: 'tenants below their share: 99% served', isMet: atLeast(0.99) },
  important: { title: 'higher priority: 99% served', isMet: atLeast(0.99) },
}

/** Fewer requests than this say nothing about 99%. */
const LEAST_REQUESTS = 50

/** Runs the seed's service with and without load control. */
export function judge(seed: number): Outcome {
  const service = serviceOf(seed, seeded(seed))
  const { routes, pools, settledMs, endMs } = service
  const bare = simulate(service, seeded(seed + 1), false)
  const requests = simulate(service, seeded(seed + 1), true)
  const shareOf = (some: Request[], test: (request: Request) => boolean): number =>
    some.filter(test).length / some.length
  const isServed = ({ tookMs }: Request): boolean => tookMs !== undefined
  if (bare.every(isInTime)) {
    return { service, refused: 1 - shareOf(requests, isServed), held: shareOf(requests, ({ wasHeld }) => wasHeld) }
  }

  // In a closed loop the load follows the answers, so a full pool is one that made the bare service late.
  const isLate = (pool: number): boolean =>
    shareOf(
      bare.filter(({ at, route }) => at >= settledMs && routes[route].pool === pool),
      isInTime,
    ) < 0.9
  const full = pools.map(({ load }, pool) => (service.callers ? isLate(pool) : load > 1))
  if (!full.includes(true)) return { service }
  const settled = requests.filter(({ at }) => at >= settledMs)
  const needsFull = ({ route }: Request): boolean => full[routes[route].pool ?? -1] === true
  const crowded = settled.filter(needsFull)
  const places = sum(pools.map(({ size }, pool) => (full[pool] ? size : 0)))
  const capacityFrom = (from: number): number =>
    sum(crowded.map((request) => (request.at >= from && isInTime(request) ? request.workMs : 0))) /
    (places * (endMs - from))
  const outcome: Outcome = {
    service,
    capacity: capacityFrom(settledMs),
    laterCapacity: capacityFrom((settledMs + 2 * endMs) / 3),
  }
  const note = (aim: Aim, some: Request[]): void => {
    if (some.length >= LEAST_REQUESTS) outcome[aim] = shareOf(some, isServed)
  }
  note(
    'otherRoutes',
    settled.filter((request) => !needsFull(request)),
  )
  // A caller in a closed loop asks again when it is refused, so its share is not the one that was planned.
  if (service.callers) return outcome
  note(
    'quietTenants',
    crowded.filter(({ tenant }) => tenant >= service.floodTenants),
  )
  note(
    'important',
    crowded.filter(({ priority }) => priority > 0),
  )
  return outcome
}
