import type { Change } from './server.js'

export interface Service {
  readonly title: string
  /** Each request takes one of them at random. */
  readonly paths: readonly string[]
  readonly keepAlive: boolean
  /** Whether it mostly sleeps, so that the contenders but `shed` can run side by side. */
  readonly sleeps?: boolean
  /** Requests a second at a `load` of 1, for a service with no bottleneck to measure. */
  readonly rate?: number
  /** The share of the requests that is important. Default a fifth. */
  readonly importantShare?: number
  /** Whether those come from a quiet tenant, instead of having a higher priority. */
  readonly byTenant?: boolean
}

export interface Phase extends Change {
  /** What is offered, as a multiple of the capacity of the moment. */
  readonly load: number
  readonly seconds: number
  /** For the contenders but `shed`, where they cannot run side by side. */
  readonly peerSeconds?: number
  /** The first seconds that its figures leave out. A phase without this only leads in. */
  readonly leftOut?: number
  readonly title?: string
}

export interface Scenario {
  readonly title: string
  readonly service: Service
  readonly phases: readonly Phase[]
  readonly charted?: boolean
  readonly shedOnly?: boolean
}

const KEPT_ALIVE: Service = { title: 'CPU, kept-alive', paths: ['/cpu'], keepAlive: true }
const NEW: Service = { title: 'CPU, new connections', paths: ['/cpu'], keepAlive: false }
const POOL: Service = { title: 'pool', paths: ['/pool'], keepAlive: true, sleeps: true }
const MIX: Service = { title: 'mix', paths: ['/instant', '/40ms', '/600ms'], keepAlive: true, sleeps: true, rate: 200 }

export const BOTTLENECKS: readonly Service[] = [KEPT_ALIVE, NEW, POOL]

function scenario(service: Service, title: string, ...phases: Phase[]): Scenario {
  return { title: `${service.title}: ${title}`, service, phases }
}

function levels(service: Service): Scenario[] {
  const leadIn = { load: 0.6, seconds: service.sleeps ? 3 : 1 }
  return [
    scenario(service, '60%', { load: 0.6, seconds: 5, peerSeconds: 3, leftOut: 0 }),
    scenario(service, '1.5×', leadIn, { load: 1.5, seconds: 5, peerSeconds: 3, leftOut: 2 }),
    scenario(service, '3×', leadIn, { load: 3, seconds: 10, peerSeconds: 4, leftOut: 2 }),
  ].map((level) => ({ ...level, charted: true }))
}

function floods(service: Service): Scenario[] {
  const leadIn = { load: 0.6, seconds: 2 }
  const flood = { seconds: 8, peerSeconds: 5, leftOut: 4 }
  return [
    scenario({ ...service, importantShare: 0.05 }, '10×', leadIn, { ...flood, load: 10 }),
    scenario({ ...service, importantShare: 0.025, byTenant: true }, 'a flooding tenant', leadIn, { ...flood, load: 4 }),
  ]
}

const RISE: Phase[] = [
  { load: 0.1, seconds: 2 },
  { load: 0.7, seconds: 4, leftOut: 0 },
]
const COLD: Phase = { load: 3, seconds: 13, leftOut: 10 }

export const SCENARIOS: readonly Scenario[] = [
  ...BOTTLENECKS.flatMap(levels),
  ...[KEPT_ALIVE, POOL].flatMap(floods),
  scenario(MIX, 'instant, 40 ms and 600 ms routes', { load: 1, seconds: 8, leftOut: 0 }),
  { ...scenario(KEPT_ALIVE, 'sudden rise from 10% to 70%', ...RISE), shedOnly: true },
  scenario(POOL, 'sudden rise from 10% to 70%', ...RISE),
  scenario(
    KEPT_ALIVE,
    '200 ms pause at 60%',
    { load: 0.6, seconds: 1 },
    { load: 0.6, seconds: 5, peerSeconds: 2, pauseMs: 200, leftOut: 0 },
  ),
  scenario(
    POOL,
    'dependency at 3×',
    { load: 0.6, seconds: 3 },
    { title: 'five times slower', load: 3, seconds: 13, slowdown: 5, leftOut: 10 },
    { title: 'fast again', load: 3, seconds: 13, slowdown: 1, leftOut: 10 },
  ),
  { ...scenario(KEPT_ALIVE, '3× from the first request', COLD), shedOnly: true },
  scenario(POOL, '3× from the first request', COLD),
]
