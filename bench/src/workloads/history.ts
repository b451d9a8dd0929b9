import { type AlgorithmName, createLimiter, type Decision, type Limiter, memoryStore } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { connect } from '../contenders/redis.js'
import { checkAdmitted, type Round, timed } from './calls.js'

export interface HistorySettings {
  readonly limit: number
  /** Of a Redis server, if it is not to be in memory. */
  readonly ports?: readonly number[]
}

const AT_ONCE = 100

/** One key that is kept near its limit: a call every millisecond of a window of nearly `limit` ms, or `limit` slots held. */
export async function history(name: string, { limit, ports }: HistorySettings): Promise<Round> {
  let now = 0
  const holds = name === 'concurrency'
  const clock = (): number => now
  const store = ports ? redisStore({ client: await connect(ports), clock, timeout: '5s' }) : memoryStore({ clock })
  const isBucket = name.endsWith('bucket')
  const timing = isBucket ? { window: limit, maxWait: limit } : { window: limit - 10 }
  const terms = holds ? { lease: '1d' } : timing
  const limiter: Limiter = createLimiter({
    name: `limit-${limit}`,
    algorithm: name as AlgorithmName,
    limit,
    ...terms,
    store,
  })

  async function make(calls: number, release: boolean): Promise<number> {
    let admitted = 0
    for (let made = 0; made < calls; made += AT_ONCE) {
      const pending: Promise<Decision>[] = []
      for (; pending.length < AT_ONCE; now++) pending.push(limiter.consume('key'))
      const decisions = await Promise.all(pending)
      admitted += decisions.filter(({ allowed, degraded }) => allowed && !degraded).length
      if (release) await Promise.all(decisions.map((decision) => decision.release()))
    }
    return admitted
  }

  // A bucket refills as fast as it is called, so it stays at the level that this gives it.
  if (isBucket) await limiter.consume('key', { cost: limit - 10 })
  checkAdmitted(await make(limit - AT_ONCE, false), limit - AT_ONCE)
  const calls = ports ? 5000 : 100_000
  return timed(calls, calls, () => make(calls, holds))
}
