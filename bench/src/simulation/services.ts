import type { Random } from '../random.js'

export interface RouteModel {
  /** Requests a millisecond, once the load has begun. In a closed loop, only their proportions count. */
  rate: number
  readonly latencyMs: number
  readonly spread: 'steady' | 'varied' | 'exponential'
  /** From `onsetMs` on, its latency grows by this factor, over `riseMs`. */
  readonly slowdown: number
  readonly riseMs: number
  /** An index into `pools`, or undefined for an upstream with no queue. */
  readonly pool: number | undefined
}

export interface Pool {
  readonly size: number
  /** As a share of its capacity, once the load has begun and its routes have slowed. */
  readonly load: number
}

export interface Service {
  readonly seed: number
  readonly routes: readonly RouteModel[]
  readonly pools: readonly Pool[]
  /** In a closed loop, each of this many callers sends again once it is answered. */
  readonly callers: number | undefined
  readonly tenants: number
  /** The first `floodTenants` send all but `quietShare` of the requests. */
  readonly floodTenants: number
  readonly quietShare: number
  readonly importantShare: number
  /** Before this, the load is `earlyShare` of what it will be. */
  readonly onsetMs: number
  readonly earlyShare: number
  /** When the load has been on for 10 seconds, or for ten latencies. */
  readonly settledMs: number
  readonly endMs: number
}

/** It keeps a run short. */
const MOST_REQUESTS = 40_000

export const finalLatencyOf = ({ latencyMs, slowdown }: RouteModel): number => latencyMs * slowdown

/** A service of one to five routes. Half of them are overloaded. */
export function serviceOf(seed: number, random: Random): Service {
  const between = (low: number, high: number): number => low * (high / low) ** random()
  const oneOf = <Item>(...items: Item[]): Item => items[Math.floor(random() * items.length)]
  const isOverloaded = random() < 0.5
  const isClosed = random() < 0.2
  const scale = between(1, 60_000)
  const onsetMs = random() < 0.3 ? 0 : Math.max(5000, 40 * scale)
  const sizes = Array.from({ length: 6 }, () => Math.round(between(2, 100)))

  const routes = Array.from({ length: oneOf(1, 1, 2, 3, 4, 5) }, (_, index): RouteModel => {
    const pool = index === 0 && (isOverloaded || isClosed) ? 0 : oneOf(0, index + 1, undefined)
    const slowdown = onsetMs > 0 && random() < 0.3 ? between(1.5, pool === undefined ? 40 : 5) : 1
    const latencyMs = Math.min(Math.max(1, scale * between(0.2, 2)), 60_000 / slowdown)
    const riseMs = slowdown > 1 ? oneOf(0, between(2, 20) * latencyMs * slowdown) : 0
    const spread = oneOf<RouteModel['spread']>('steady', 'varied', 'exponential')
    return { rate: between(2, 200) / (latencyMs * slowdown), latencyMs, spread, slowdown, riseMs, pool }
  })
  const slowest = Math.max(...routes.map(finalLatencyOf))
  const settledMs = onsetMs + Math.max(...routes.map(({ riseMs }) => riseMs)) + Math.max(10_000, 10 * slowest)
  const endMs = settledMs + Math.max(isOverloaded ? 15_000 : 60_000, (isOverloaded ? 50 : 150) * slowest)
  const highestRate = MOST_REQUESTS / 2 / endMs
  const pools = sizes.map((wanted, index): Pool => {
    const members = routes.filter(({ pool }) => pool === index)
    const load = isOverloaded && (index === 0 || random() < 0.3) ? between(1.2, 10) : 0.1 + 0.8 * random()
    const demand = sum(members.map((route) => route.rate * finalLatencyOf(route)))
    const rateForOne = (load * sum(members.map(({ rate }) => rate))) / demand
    const size = Math.max(1, Math.min(wanted, Math.floor(highestRate / rateForOne)))
    for (const route of members) route.rate *= (load * size) / demand
    return { size, load: members.length > 0 ? load : 0 }
  })
  for (const route of routes) if (route.pool === undefined) route.rate = Math.min(route.rate, highestRate / 3)
  if (sum(routes.map(({ rate }) => rate)) * endMs > MOST_REQUESTS) return serviceOf(seed, random)

  const highestLoad = Math.max(1, ...pools.map(({ load }) => load))
  const tenants = Math.round(between(1, 1000))
  const floodTenants = Math.ceil(tenants * between(0.001, 0.3))
  return {
    seed,
    routes,
    pools,
    callers: isClosed
      ? Math.ceil(highestLoad * sum(routes.map((route) => route.rate * finalLatencyOf(route))))
      : undefined,
    tenants,
    floodTenants,
    // Each quiet tenant asks for a part of an equal share.
    quietShare: ((0.1 + 0.7 * random()) * (tenants - floodTenants)) / tenants / highestLoad,
    importantShare: oneOf(0, 0.2 / highestLoad),
    onsetMs,
    earlyShare: Math.min(1, between(0.1, 0.7) / highestLoad + Number(!isOverloaded && random() < 0.5)),
    settledMs,
    endMs,
  }
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}
