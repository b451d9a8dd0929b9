import type { FrameworkName } from './contenders/apps.js'
import { RLF_BLOCKING } from './contenders/redis.js'
import { PEER_SHEDDERS, SHED } from './contenders/shedders.js'
import { WITH_ADMIN } from './contenders/spillway.js'
import type { Schedule, Work } from './contest.js'

/** One comparison. In every unit, less is better. */
export type Row = Work & {
  readonly title: string
  readonly unit: string
  readonly peers: readonly string[]
  /** What is measured in place of our algorithms. */
  readonly own?: readonly string[]
  readonly schedule: Schedule
  /** Whether to measure the other timed algorithms too. */
  readonly everyAlgorithm?: boolean
  /** Whether to take off what an app without a limiter measures. */
  readonly lessBare?: boolean
  readonly redisNodes?: number
}

export const MAIN_ALGORITHMS: readonly string[] = ['token-bucket', 'fixed-window']
export const OTHER_ALGORITHMS: readonly string[] = ['leaky-bucket', 'sliding-window-counter', 'sliding-window']

const STEADY: Schedule = { warmUps: 5, rounds: 16, processes: 3 }
const FEW: Schedule = { warmUps: 2, rounds: 7, processes: 1 }
/** For sizes and counts, which repeat. */
const ONCE: Schedule = { warmUps: 0, rounds: 1, processes: 1 }
const FRESH: Schedule = { warmUps: 0, rounds: 1, processes: 3 }

const ERL = 'express-rate-limit'
const RLF = 'rate-limiter-flexible'
const ALL_STORES = ['hitlimit', ERL, RLF]
const ITSELF = ['token-bucket']
const PLUGINS: Record<FrameworkName, string> = { Express: ERL, Fastify: '@fastify/rate-limit', Koa: 'koa-ratelimit' }
const FRAMEWORKS = Object.keys(PLUGINS) as FrameworkName[]

function decisions(title: string, settings: (Work & { workload: 'decisions' })['settings'], peers: Row['peers']): Row {
  return {
    title,
    unit: 'ns',
    workload: 'decisions',
    settings,
    peers,
    schedule: STEADY,
    everyAlgorithm: !settings.reused,
  }
}

function middleware(framework: FrameworkName, prefix: string): Row {
  return {
    title: `${framework} middleware${prefix && `, \`${prefix}\` address`}`,
    unit: 'ns',
    workload: 'middleware',
    settings: { framework, prefix },
    peers: [PLUGINS[framework], ...(framework === 'Koa' ? [] : ['hitlimit'])],
    schedule: STEADY,
    lessBare: true,
  }
}

function redisCalls(title: string, redisNodes: number, inFlight: number, peers: Row['peers']): Row {
  const everyAlgorithm = redisNodes === 1
  return {
    title,
    unit: 'ns',
    workload: 'redisCalls',
    settings: { inFlight },
    peers,
    schedule: STEADY,
    redisNodes,
    everyAlgorithm,
  }
}

function withAdmin(inFlight: number): Row {
  const row = redisCalls(`Redis, \`admin: true\`, ${inFlight} in flight`, 1, inFlight, ITSELF)
  return { ...row, own: [WITH_ADMIN], everyAlgorithm: false }
}

function threeParts(inFlight: number): Row {
  return {
    title: `Redis, three parts, ${inFlight} in flight`,
    unit: 'ns',
    workload: 'redisCalls',
    settings: { inFlight, parts: true },
    peers: [ERL, RLF],
    schedule: STEADY,
    redisNodes: 1,
  }
}

export const ROWS: readonly Row[] = [
  decisions('`consumeSync`, 10,000 keys', { keys: 10_000, sync: true }, ['hitlimit']),
  decisions('`consumeSync`, 1,000,000 keys', { keys: 1_000_000, sync: true }, ['hitlimit']),
  decisions('`consumeSync`, one reused key', { keys: 1, sync: true, reused: true }, ['hitlimit']),
  decisions('awaited `consume`, admitted', { keys: 10_000 }, [ERL, RLF]),
  decisions('awaited `consume`, denied', { keys: 10_000, denied: true }, [ERL, RLF]),
  {
    title: 'memory a key, 1,000,000 keys',
    unit: 'bytes',
    workload: 'footprint',
    settings: { keys: 1_000_000 },
    peers: ALL_STORES,
    schedule: ONCE,
    everyAlgorithm: true,
  },
  {
    title: 'longest pause, 3,000,000 keys come and expire',
    unit: 'ms',
    workload: 'pause',
    settings: { keys: 3_000_000 },
    peers: [ERL],
    schedule: FRESH,
  },
  middleware('Express', ''),
  middleware('Fastify', ''),
  middleware('Koa', ''),
  middleware('Express', '::ffff:'),
  middleware('Fastify', '::ffff:'),
  {
    title: 'Fastify middleware, `shed` while the service keeps up',
    unit: 'ns',
    workload: 'shedding',
    settings: {},
    own: [SHED],
    peers: PEER_SHEDDERS,
    schedule: STEADY,
    lessBare: true,
  },
  ...FRAMEWORKS.map(
    (framework): Row => ({
      title: `whole ${framework} server, CPU a request`,
      unit: 'ns',
      workload: 'server',
      settings: { framework },
      peers: [PLUGINS[framework], 'no limiter'],
      schedule: FEW,
    }),
  ),
  redisCalls('Redis, 256 in flight', 1, 256, ALL_STORES),
  redisCalls('Redis, 1 in flight', 1, 1, ALL_STORES),
  ...[256, 1].map(withAdmin),
  threeParts(256),
  threeParts(1),
  redisCalls('Redis Cluster of 3, 256 in flight', 3, 256, [ERL, RLF]),
  {
    title: 'Redis, 100 requests of a denied client',
    unit: 'commands',
    workload: 'redisFlood',
    settings: {},
    peers: [...ALL_STORES, RLF_BLOCKING],
    schedule: ONCE,
    redisNodes: 1,
  },
  {
    title: 'Redis memory a key',
    unit: 'bytes',
    workload: 'redisFootprint',
    settings: { keys: 100_000 },
    peers: ALL_STORES,
    schedule: ONCE,
    redisNodes: 1,
    everyAlgorithm: true,
  },
  { ...decisions('control: `consumeSync`, 10,000 keys', { keys: 10_000, sync: true }, ITSELF), everyAlgorithm: false },
  { ...middleware('Koa', ''), title: 'control: Koa middleware', peers: ITSELF },
]
