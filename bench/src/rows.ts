import type { FrameworkName } from './contenders/apps/app.js'
import { BARE, NAMED_PLAN, OWN_PLAN, RLF_BLOCKING, WITH_ADMIN, WITH_PREFETCH } from './contenders/names.js'
import { PEER_SHEDDERS, SHED } from './contenders/shedders.js'
import type { Schedule, Work } from './contest.js'
import type { Server } from './measure.js'
import type { DecisionSettings } from './workloads/memory.js'
import type { RedisCalls } from './workloads/redis.js'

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
  readonly server?: Server
  /** Whether the contenders run at the same time, each with a server of its own. Not for a row that is timed. */
  readonly sideBySide?: boolean
  /** Whether the row measures an option that the last release's contender, a plain token bucket, does not set. */
  readonly todayOnly?: boolean
}

export const MAIN_ALGORITHMS: readonly string[] = ['token-bucket', 'fixed-window']
export const OTHER_ALGORITHMS: readonly string[] = ['leaky-bucket', 'sliding-window-counter', 'sliding-window']

const STEADY: Schedule = { warmUps: 3, rounds: 14, processes: 3 }
/** For rows whose processes are slow to start. */
const ONE_PROCESS: Schedule = { warmUps: 2, rounds: 20, processes: 1 }
/** For rounds that take seconds. */
const FEW: Schedule = { warmUps: 0, rounds: 5, processes: 1 }
/** For sizes and counts, which repeat. */
const ONCE: Schedule = { warmUps: 0, rounds: 1, processes: 1 }

const ERL = 'express-rate-limit'
const RLF = 'rate-limiter-flexible'
const ALL_STORES = ['hitlimit', ERL, RLF]
const ITSELF = ['token-bucket']
const PLUGINS: Record<FrameworkName, string> = {
  Express: ERL,
  Fastify: '@fastify/rate-limit',
  Koa: 'koa-ratelimit',
  Hono: 'hono-rate-limiter',
  NestJS: '@nestjs/throttler',
}
const IN_FLIGHT = [1, 16, 256]

/** The token bucket against itself, which shows the noise of such a row. */
function control(row: Row): Row {
  return { ...row, title: `control: ${row.title}`, own: ITSELF, peers: ITSELF, everyAlgorithm: false }
}

function withEveryAlgorithm(row: Row): Row {
  return { ...row, everyAlgorithm: true }
}

function decisions(title: string, settings: DecisionSettings, peers: Row['peers']): Row {
  return { title, unit: 'ns', workload: 'decisions', settings, peers, schedule: STEADY }
}

function consumeSync(keys: number): Row {
  return decisions(`\`consumeSync\`, ${keys.toLocaleString('en')} keys`, { keys, sync: true }, ['hitlimit'])
}

function footprint(keys: number): Row {
  const title = `memory a key, ${keys.toLocaleString('en')} keys`
  return { title, unit: 'bytes', workload: 'footprint', settings: { keys }, peers: ALL_STORES, schedule: ONCE }
}

function middleware(framework: FrameworkName, prefix = ''): Row {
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

function wholeServer(framework: FrameworkName): Row {
  return {
    title: `whole ${framework} server, CPU a request`,
    unit: 'ns',
    workload: 'server',
    settings: { framework, requests: framework === 'Express' ? 600 : 2000 },
    peers: [PLUGINS[framework], BARE],
    schedule: ONE_PROCESS,
  }
}

function redisCalls(what: string, inFlight: number, settings: Partial<RedisCalls> = {}): Row {
  return {
    title: `${what}, ${inFlight} in flight`,
    unit: 'ns',
    workload: 'redisCalls',
    // A round holds many times the calls that are in flight, so that its start and end count for little.
    settings: { inFlight, keys: 10_000, ...(inFlight > 100 && { roundMs: 40 }), ...settings },
    peers: ALL_STORES,
    schedule: STEADY,
    server: 'Redis',
  }
}

function prefetch(what: string, inFlight: number, settings: Partial<RedisCalls>): Row {
  const row = redisCalls(`Redis, ${WITH_PREFETCH}, ${what}`, inFlight, { ...settings, roundMs: 200 })
  return { ...row, own: [WITH_PREFETCH], peers: [...ALL_STORES, ...ITSELF], schedule: FEW, todayOnly: true }
}

function postgresCalls(what: string, inFlight: number, keys: number): Row {
  return {
    title: `${what}, ${inFlight} in flight`,
    unit: 'ns',
    workload: 'postgresCalls',
    settings: { inFlight, keys },
    peers: [RLF, 'hitlimit'],
    schedule: ONE_PROCESS,
    server: 'PostgreSQL',
  }
}

function sqliteCalls(what: string, processes: number, inFlight: number): Row {
  return {
    title: `SQLite, ${what}, ${inFlight} in flight`,
    unit: 'ns',
    workload: 'sqliteCalls',
    settings: { processes, inFlight },
    peers: [RLF],
    schedule: ONE_PROCESS,
    todayOnly: true,
  }
}

const ON_REDIS_ONCE = { settings: {}, peers: ALL_STORES, schedule: ONCE, server: 'Redis' } as const

/** The rows of each table on the benchmarks page. */
export const SECTIONS: Readonly<Record<string, readonly Row[]>> = {
  memory: [
    withEveryAlgorithm(consumeSync(10_000)),
    consumeSync(1_000_000),
    decisions('`consumeSync`, one reused key', { keys: 1, sync: true, reused: true }, ['hitlimit']),
    decisions('awaited `consume`, admitted', { keys: 10_000 }, [ERL, RLF]),
    decisions('awaited `consume`, denied', { keys: 10_000, denied: true }, [ERL, RLF]),
    {
      title: "`consumeSync`, a customer's own plan",
      unit: 'ns',
      workload: 'plans',
      settings: { keys: 10_000 },
      own: [OWN_PLAN],
      peers: [NAMED_PLAN],
      schedule: STEADY,
      todayOnly: true,
    },
    footprint(10_000),
    withEveryAlgorithm(footprint(1_000_000)),
    {
      title: 'longest pause, 3,000,000 keys come and expire',
      unit: 'ms',
      workload: 'pause',
      settings: { keys: 3_000_000 },
      own: ITSELF,
      peers: [ERL],
      schedule: ONCE,
    },
    control(consumeSync(10_000)),
  ],
  middleware: [
    ...(Object.keys(PLUGINS) as FrameworkName[]).map((framework) => middleware(framework)),
    { ...middleware('Express', '::ffff:'), own: ITSELF },
    { ...middleware('Fastify', '::ffff:'), own: ITSELF },
    {
      title: 'Fastify middleware, `shed` while the service keeps up',
      unit: 'ns',
      workload: 'shedding',
      settings: {},
      own: [SHED],
      peers: PEER_SHEDDERS,
      schedule: { ...STEADY, warmUps: 6 },
      lessBare: true,
      todayOnly: true,
    },
    control(middleware('Koa')),
    ...(['Express', 'Fastify', 'Koa'] as const).map(wholeServer),
    control(wholeServer('Fastify')),
  ],
  redis: [
    redisCalls('Redis', 1),
    redisCalls('Redis', 16),
    withEveryAlgorithm(redisCalls('Redis', 256)),
    ...IN_FLIGHT.map((inFlight) => ({
      ...redisCalls('Redis, a rate and a quota', inFlight, { limits: 'rate and quota' }),
      own: ITSELF,
    })),
    ...[1, 256].flatMap((inFlight) => [
      { ...redisCalls('Redis, three parts', inFlight, { limits: 'three parts' }), own: ITSELF, peers: [ERL, RLF] },
      { ...redisCalls(`Redis, ${WITH_ADMIN}`, inFlight), own: [WITH_ADMIN], peers: ITSELF, todayOnly: true },
    ]),
    { ...redisCalls('Redis Cluster of 3', 256), peers: [ERL, RLF], server: 'Redis Cluster' },
    prefetch('one busy key', 1, { keys: 1 }),
    {
      ...ON_REDIS_ONCE,
      title: `Redis, ${WITH_PREFETCH}, 100 calls on one busy key`,
      unit: 'commands',
      workload: 'redisCommands',
      own: [WITH_PREFETCH],
      todayOnly: true,
    },
    prefetch('10,000 Zipf keys', 16, { zipf: true }),
    {
      ...ON_REDIS_ONCE,
      title: 'Redis, 100 requests of a denied client',
      unit: 'commands',
      workload: 'redisFlood',
      peers: [...ALL_STORES, RLF_BLOCKING],
      sideBySide: true,
    },
    {
      ...ON_REDIS_ONCE,
      title: 'Redis memory a key',
      unit: 'bytes',
      workload: 'redisFootprint',
      settings: { keys: 100_000 },
      everyAlgorithm: true,
    },
    { ...ON_REDIS_ONCE, title: 'Redis memory under traffic', unit: 'kB', workload: 'redisTraffic', sideBySide: true },
    control(redisCalls('Redis', 16)),
  ],
  postgresql: [
    postgresCalls('PostgreSQL', 1, 10_000),
    postgresCalls('PostgreSQL', 256, 10_000),
    postgresCalls('PostgreSQL, one hot key', 256, 1),
    control(postgresCalls('PostgreSQL', 256, 10_000)),
  ],
  sqlite: [sqliteCalls('one process', 1, 1), sqliteCalls('four processes', 4, 1), sqliteCalls('four processes', 4, 16)],
}

export const ROWS: readonly Row[] = Object.values(SECTIONS).flat()
