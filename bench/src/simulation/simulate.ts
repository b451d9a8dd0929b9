import { LoadControl } from '@spillway/core/internal'
import type { Random } from '../random.js'
import { type RouteModel, type Service, sum } from './services.js'
import { SimulatedTime } from './simulated-time.js'

export interface Request {
  readonly at: number
  readonly route: number
  readonly tenant: number
  readonly priority: number
  /** Its own work, without any wait. */
  readonly workMs: number
  /** Its client gives up after a second, or after ten of its route's latencies, not counting its own work. */
  readonly patienceMs: number
  /** Whether it waited for an experiment. */
  wasHeld: boolean
  /** Undefined if it was refused. */
  tookMs: number | undefined
}

/** A refused caller obeys `Retry-After`. */
const RETRY_MS = 1000

export const isInTime = ({ tookMs, workMs, patienceMs }: Request): boolean =>
  tookMs !== undefined && tookMs - workMs <= patienceMs

/** Runs the service in simulated time: behind real load control with default options, or bare. */
export function simulate(service: Service, random: Random, sheds: boolean): Request[] {
  const { routes, onsetMs, endMs, earlyShare, tenants, floodTenants, callers } = service
  const time = new SimulatedTime()
  const control = sheds ? new LoadControl(time, { maxWait: 100, min: 1, max: Number.POSITIVE_INFINITY }) : undefined
  const pools = service.pools.map(({ size }) => ({ free: size, waiting: [] as (() => void)[], served: 0 }))
  const totalRate = sum(routes.map(({ rate }) => rate))
  const requests: Request[] = []

  function meanLatencyOf({ latencyMs, slowdown, riseMs }: RouteModel): number {
    const risen = time.now() < onsetMs ? 0 : Math.min(1, (time.now() - onsetMs + 1) / (riseMs + 1))
    return latencyMs * (1 + (slowdown - 1) * risen)
  }

  function newRequest(): Request {
    let left = random() * totalRate
    const route = routes.findIndex(({ rate }, index) => {
      left -= rate
      return left <= 0 || index === routes.length - 1
    })
    const meanMs = meanLatencyOf(routes[route])
    const draw = random()
    const workMs = meanMs * { steady: 1, varied: 0.5 + draw, exponential: -Math.log(draw) }[routes[route].spread]
    const isQuiet = random() < service.quietShare
    const tenant = Math.floor(isQuiet ? floodTenants + random() * (tenants - floodTenants) : random() * floodTenants)
    const priority = Number(random() < service.importantShare)
    const patienceMs = Math.max(1000, 10 * meanMs)
    return { at: time.now(), route, tenant, priority, workMs, patienceMs, wasHeld: false, tookMs: undefined }
  }

  function serve(request: Request, onEnd: () => void): void {
    const pool = pools[routes[request.route].pool ?? -1]
    const start = (): unknown =>
      time.after(request.workMs, () => {
        request.tookMs = time.now() - request.at
        if (pool && pool.served < pool.waiting.length) pool.waiting[pool.served++]()
        else if (pool) pool.free++
        onEnd()
      })
    if (pool?.free === 0) pool.waiting.push(start)
    else {
      if (pool) pool.free--
      start()
    }
  }

  function send(onAnswer?: (served: boolean) => void): void {
    const request = newRequest()
    requests.push(request)
    if (control) admit(control, request, onAnswer)
    else serve(request, () => onAnswer?.(true))
  }

  function admit(control: LoadControl, request: Request, onAnswer?: (served: boolean) => void): void {
    const route = control.routeOf(`route ${request.route}`)
    const onTurn = (work: ReturnType<LoadControl['enter']>): void => {
      if (work === undefined) onAnswer?.(false)
      else
        serve(request, () => {
          control.finish(work)
          onAnswer?.(true)
        })
    }
    const work = control.enter(route)
    // A request that waits behind a steady limit would have waited in the queue behind it.
    request.wasHeld = work === undefined && !route.lane.limit?.isSteady
    if (work) onTurn(work)
    else control.wait(route, { priority: request.priority, tenant: String(request.tenant) }, onTurn)
  }

  function arrive(): void {
    if (time.now() >= endMs) return
    if (time.now() >= onsetMs || random() < earlyShare) send()
    time.after(-Math.log(random()) / totalRate, arrive)
  }

  function call(): void {
    if (time.now() < endMs) send((served) => time.after(served ? 0 : RETRY_MS, call))
  }

  if (callers === undefined) arrive()
  for (let caller = 0; caller < (callers ?? 0); caller++) {
    time.after(caller < (callers as number) * earlyShare ? 0 : onsetMs, call)
  }
  time.run()
  return requests
}
