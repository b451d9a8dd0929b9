import { AMPLE } from '../contenders/allowance.js'
import { postgresDecider } from '../contenders/postgres.js'
import { callFor, callInParallel, type Round } from './calls.js'
import { addresses } from './keys.js'

interface Calls {
  readonly ports: readonly number[]
  readonly keys: number
  readonly inFlight: number
}

/** A call takes as long as a write to the disk, so a round is longer than on Redis. */
const ROUND_MS = 120

export async function postgresCalls(name: string, { ports, keys, inFlight }: Calls): Promise<Round> {
  const decider = await postgresDecider(name, AMPLE, ports[0])
  const nextKey = addresses(keys)
  // Every key gets its row first, or a slower contender would do more of the inserts.
  await callInParallel(decider, nextKey, keys, 100)
  return async () => (await callFor(decider, nextKey, ROUND_MS, inFlight)).nanosecondsEach
}
