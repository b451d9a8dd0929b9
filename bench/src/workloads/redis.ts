import { setTimeout } from 'node:timers/promises'
import { AMPLE, ONE_CALL } from '../contenders/allowance.js'
import type { Decider } from '../contenders/decider.js'
import { WITH_PREFETCH } from '../contenders/names.js'
import { connect, redisDecider } from '../contenders/redis.js'
import { rateAndQuotaDecider, threePartDecider } from '../contenders/several-limits.js'
import { callAwaited, callFor, callInParallel, checkAdmitted, ROUND_MS, type Round } from './calls.js'
import { addresses, zipfAddresses } from './keys.js'

interface OnRedis {
  readonly ports: readonly number[]
}

const DECIDERS = { one: redisDecider, 'rate and quota': rateAndQuotaDecider, 'three parts': threePartDecider }

export interface RedisCalls {
  readonly inFlight: number
  readonly keys: number
  readonly zipf?: boolean
  /** What each call counts against. */
  readonly limits?: keyof typeof DECIDERS
  /** How long a round lasts, if not `ROUND_MS`. */
  readonly roundMs?: number
}

/** How long a prefetched batch lives, and how far back its size looks. */
const BATCH_MS = 1000

export async function redisCalls(name: string, settings: OnRedis & RedisCalls): Promise<Round> {
  const { ports, inFlight, keys, zipf, limits = 'one', roundMs = ROUND_MS } = settings
  const decider = await DECIDERS[limits](name, AMPLE, ports)
  await callInParallel(decider, addresses(keys), 10_000, 16)
  const nextKey = (zipf ? zipfAddresses : addresses)(keys)
  // With the row's own number in flight, so that V8 has optimized the code that the rounds run.
  await callInParallel(decider, nextKey, Math.min(10_000 * inFlight, 50_000), inFlight)
  const timeFor = async (ms: number): Promise<number> => (await callFor(decider, nextKey, ms, inFlight)).nanosecondsEach
  if (name !== WITH_PREFETCH) return () => timeFor(roundMs)
  return async () => {
    // The timed second pays for the refunds of the one before it. Its own are over before the next contender's turn.
    await timeFor(BATCH_MS)
    const figure = await timeFor(BATCH_MS)
    return setTimeout(1.1 * BATCH_MS, figure)
  }
}

/** Commands, those inside scripts included, for 100 calls on one key that are made one after another. */
export async function redisCommands(name: string, { ports }: OnRedis): Promise<Round> {
  const decider = await redisDecider(name, AMPLE, ports)
  const key = addresses(1)
  return async () => {
    let calls = 0
    const commands = await growthOf('total_commands_processed', ports, async () => {
      calls = (await callFor(decider, key, BATCH_MS, 1)).calls
      if (name === WITH_PREFETCH) await setTimeout(1.1 * BATCH_MS)
    })
    return ((commands - 1) / calls) * 100
  }
}

export async function redisFootprint(name: string, { ports, keys }: OnRedis & { keys: number }): Promise<Round> {
  const decider = await redisDecider(name, AMPLE, ports)
  const client = await connect(ports)
  return async () => {
    await client.flushall()
    return (await growthOf('used_memory', ports, () => callInParallel(decider, addresses(keys), keys, 100))) / keys
  }
}

const TRAFFIC = { clients: 100_000, callsPerSecond: 1000, seconds: 62 }

/** Kilobytes that the keys take after a little more than a window of steady traffic, under a limit of 100 a minute. */
export async function redisTraffic(name: string, { ports }: OnRedis): Promise<Round> {
  const decider = await redisDecider(name, { limit: 100, windowMs: 60_000, refills: true }, ports)
  const client = await connect(ports)
  return async () => {
    await sendTraffic(decider)
    // In one transaction, since Redis's other memory, such as clients' buffers, varies by more than a few keys take.
    const replies = await client.multi().info('memory').flushall('SYNC').info('memory').exec()
    const [before, , after] = (replies ?? []).map(([, info]) => fieldOf(String(info), 'used_memory'))
    return (before - after) / 1000
  }
}

async function sendTraffic(decider: Decider): Promise<void> {
  const { clients, callsPerSecond, seconds } = TRAFFIC
  const nextKey = zipfAddresses(clients)
  const start = performance.now()
  for (let tick = 0; tick < seconds * 100; tick++) {
    const early = start + tick * 10 - performance.now()
    if (early < -1000) throw new Error('The traffic fell a second behind its schedule')
    if (early > 0) await setTimeout(early)
    await Promise.all(Array.from({ length: callsPerSecond / 100 }, () => callAwaited(decider, nextKey, 1)))
  }
}

const FLOOD_REQUESTS = 2000

/** Commands, those inside scripts included, for 100 requests of a denied client that sends about one a millisecond. */
export async function redisFlood(name: string, { ports }: OnRedis): Promise<Round> {
  const decider = await redisDecider(name, ONE_CALL, ports)
  const key = addresses(1, `flood-${process.pid}-`)
  checkAdmitted(await callAwaited(decider, key, 1), 1)
  return async () => {
    const commands = await growthOf('total_commands_processed', ports, async () => {
      for (let sent = 0; sent < FLOOD_REQUESTS; sent++)
        checkAdmitted(await setTimeout(1, await callAwaited(decider, key, 1)), 0)
    })
    // One of them is the INFO that took the first reading.
    return ((commands - 1) / FLOOD_REQUESTS) * 100
  }
}

/** How much a field of INFO grows during `work`. */
async function growthOf(field: string, ports: readonly number[], work: () => Promise<void>): Promise<number> {
  const client = await connect(ports)
  const read = async (): Promise<number> => fieldOf(await client.info(), field)
  const before = await read()
  await work()
  const after = await read()
  client.disconnect()
  return after - before
}

function fieldOf(info: string, field: string): number {
  return Number(new RegExp(`^${field}:(\\d+)`, 'm').exec(info)?.[1])
}
