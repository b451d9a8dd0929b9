import { setTimeout } from 'node:timers/promises'
import { AMPLE, ONE_CALL } from '../contenders/allowance.js'
import { connect, redisDecider } from '../contenders/redis.js'
import { threePartDecider } from '../contenders/three-parts.js'
import { callAwaited, checkAdmitted, type Round, timed } from './calls.js'
import { addresses } from './keys.js'

interface OnRedis {
  readonly ports: readonly number[]
}

interface Calls extends OnRedis {
  readonly inFlight: number
  /** Whether each call counts against three limits. */
  readonly parts?: boolean
}

export async function redisCalls(name: string, { ports, inFlight, parts }: Calls): Promise<Round> {
  const decider = await (parts ? threePartDecider : redisDecider)(name, AMPLE, ports)
  const nextKey = addresses(10_000)
  const each = inFlight === 1 ? 1000 : 40
  return timed(each * inFlight, each * inFlight, () => inParallel(inFlight, () => callAwaited(decider, nextKey, each)))
}

export async function redisFootprint(name: string, { ports, keys }: OnRedis & { keys: number }): Promise<Round> {
  const decider = await redisDecider(name, AMPLE, ports)
  const nextKey = addresses(keys)
  const client = await connect(ports)
  return async () => {
    await client.flushall()
    return (
      (await growthOf('used_memory', ports, async () => {
        checkAdmitted(await inParallel(100, () => callAwaited(decider, nextKey, keys / 100)), keys)
      })) / keys
    )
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

async function inParallel(count: number, work: () => Promise<number>): Promise<number> {
  return (await Promise.all(Array.from({ length: count }, work))).reduce((sum, admitted) => sum + admitted)
}

/** How much a field of INFO grows during `work`. */
async function growthOf(field: string, ports: readonly number[], work: () => Promise<void>): Promise<number> {
  const client = await connect(ports)
  const read = async (): Promise<number> => Number(new RegExp(`^${field}:(\\d+)`, 'm').exec(await client.info())?.[1])
  const before = await read()
  await work()
  const after = await read()
  client.disconnect()
  return after - before
}
