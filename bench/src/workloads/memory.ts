import { setImmediate } from 'node:timers/promises'
import { bytesInUse } from '../bytes-in-use.js'
import { AMPLE, ONE_CALL } from '../contenders/allowance.js'
import { memoryDecider } from '../contenders/memory.js'
import { callAwaited, callSync, checkAdmitted, type Round, repeated, timed } from './calls.js'
import { addresses } from './keys.js'

export interface DecisionSettings {
  readonly keys: number
  readonly sync?: boolean
  readonly denied?: boolean
  /** One string object for every call, whose hash a `Map` then has cached. */
  readonly reused?: boolean
}

export async function decisions(
  name: string,
  { keys, sync = false, denied, reused }: DecisionSettings,
): Promise<Round> {
  const decider = memoryDecider(name, denied ? ONE_CALL : AMPLE, sync)
  const nextKey = reused ? (): string => '203.0.113.7' : addresses(keys)
  const make = sync ? callSync : callAwaited
  checkAdmitted(await make(decider, nextKey, keys), keys)
  const calls = 10_000
  return repeated(timed(calls, denied ? 0 : calls, () => make(decider, nextKey, calls)))
}

/** Bytes a key, in the heap and outside it. Small stores are measured several at once, to drown what else the heap holds. */
export async function footprint(name: string, { keys }: { keys: number }): Promise<Round> {
  const nextKey = addresses(keys)
  return async () => {
    const before = await bytesInUse()
    const deciders = Array.from({ length: Math.ceil(200_000 / keys) }, () => memoryDecider(name, AMPLE, false))
    for (const decider of deciders) checkAdmitted(await callAwaited(decider, nextKey, keys), keys)
    return ((await bytesInUse()) - before) / (keys * deciders.length)
  }
}

const PAUSE_WINDOW_MS = 5000
const CALLS_PER_TURN = 100

/** The longest turn of the event loop, in ms, while `keys` new keys arrive and then expire under a trickle of others. */
export async function pause(name: string, { keys }: { keys: number }): Promise<Round> {
  const decider = memoryDecider(name, { limit: 1000, windowMs: PAUSE_WINDOW_MS }, false)
  const flood = addresses(keys)
  const trickle = addresses(keys, '1')
  let longest = 0

  async function turn(nextKey: () => string, calls: number): Promise<void> {
    const start = performance.now()
    checkAdmitted(await callAwaited(decider, nextKey, calls), calls)
    await setImmediate()
    longest = Math.max(longest, performance.now() - start)
  }

  return async () => {
    for (let made = 0; made < keys; made += CALLS_PER_TURN) await turn(flood, CALLS_PER_TURN)
    const end = performance.now() + 2.2 * PAUSE_WINDOW_MS
    for (let turns = 0; performance.now() < end; turns++) await turn(trickle, turns % 20 === 0 ? 1 : 0)
    return longest
  }
}
