import { type AlgorithmName, createLimiter, type Decision, memoryStore, type Policy } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { connect } from '../contenders/redis.js'
import { checkAdmitted, type Round, timed } from './calls.js'
import { addresses } from './keys.js'

/** Concurrency whose slots are released only after they have lapsed, so that one lapses for each call. */
export const LAPSING = 'concurrency, lapsing'

export interface HistorySettings {
  /** An algorithm, or `LAPSING`. */
  readonly kind: string
  /** Of a Redis server, if it is not to be in memory. */
  readonly ports?: readonly number[]
}

const AT_ONCE = 100
/** Long enough that no lease is renewed in real time. */
const LAPSING_STEP_MS = 5000

/** One key that is kept near its limit: it has nearly `limit` calls in its window, or slots held. */
export async function history(contender: string, { kind, ports }: HistorySettings): Promise<Round> {
  const limit = Number(contender)
  const lapses = kind === LAPSING
  const step = lapses ? LAPSING_STEP_MS : 1
  let now = 0
  const clock = (): number => now
  const store = ports ? redisStore({ client: await connect(ports), clock, timeout: '5s' }) : memoryStore({ clock })
  const limiter = createLimiter({ name: `limit-${limit}`, ...policyOf(kind, limit), store })
  const nextKey = addresses(1)

  const unreleased: Decision[][] = []

  /** Releases each call `lag` calls later. */
  async function make(calls: number, lag?: number): Promise<number> {
    let admitted = 0
    for (let made = 0; made < calls; made += AT_ONCE) {
      const pending: Promise<Decision>[] = []
      for (; pending.length < AT_ONCE; now += step) pending.push(limiter.consume(nextKey()))
      const decisions = await Promise.all(pending)
      admitted += decisions.filter(({ allowed, degraded }) => allowed && !degraded).length
      if (lag === undefined) continue
      unreleased.push(decisions)
      const due = unreleased.length * AT_ONCE > lag ? unreleased.shift() : undefined
      if (due) await Promise.all(due.map((decision) => decision.release()))
    }
    return admitted
  }

  // A bucket refills as fast as it is called, so it stays at the level that this gives it.
  if (kind.endsWith('bucket')) await limiter.consume(nextKey(), { cost: limit - 10 })
  checkAdmitted(await make(limit - AT_ONCE, lapses ? limit : undefined), limit - AT_ONCE)
  const calls = ports ? 2000 : 30_000
  const lag = { concurrency: 0, [LAPSING]: limit }[kind]
  return timed(calls, calls, () => make(calls, lag))
}

function policyOf(kind: string, limit: number): Policy {
  if (kind === LAPSING) return { algorithm: 'concurrency', limit, lease: (limit - 10) * LAPSING_STEP_MS }
  const algorithm = kind as AlgorithmName
  if (algorithm === 'concurrency') return { algorithm, limit, lease: '1d' }
  if (algorithm.endsWith('bucket')) return { algorithm, limit, window: limit, maxWait: limit }
  return { algorithm, limit, window: limit - 10 }
}
