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
const WARM_UP_CALLS = 5000

export async function postgresCalls(name: string, { ports, keys, inFlight }: Calls): Promise<Round> {
  const decider = await postgresDecider(name, AMPLE, ports[0])
  const nextKey = addresses(keys)
  // Every key gets its row first, or a slower contender would do more of the inserts.
  await callInParallel(decider, nextKey, keys, 100)
  // Those calls went in batches here, so they warmed up the peers' code for a lone call and not ours.
  await callInParallel(decider, nextKey, WARM_UP_CALLS, inFlight)
  return async () => (await callFor(decider, nextKey, ROUND_MS, inFlight)).nanosecondsEach
}
