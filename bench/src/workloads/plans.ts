import { createLimiter, type Decision, type Policy } from '@spillway/core'
import { AMPLE } from '../contenders/allowance.js'
import { OWN_PLAN } from '../contenders/names.js'
import { callSync, type Round, repeated, timed } from './calls.js'
import { addresses } from './keys.js'

const PLANS = 100

/** Goes round `keys` customers, each of whom is on one of 100 plans. An own plan is a new object at each call. */
export async function plans(name: string, { keys }: { keys: number }): Promise<Round> {
  const planOf = (index: number): Policy => ({ limit: 1 + index, window: '1h', burst: AMPLE.limit })
  const names = Array.from({ length: PLANS }, (_, index) => `plan-${index}`)
  const limiter = createLimiter({ plans: Object.fromEntries(names.map((plan, index) => [plan, planOf(index)])) })
  const choose = name === OWN_PLAN ? planOf : (index: number): string => names[index]
  let made = 0
  const decider = {
    call: (key: string) => limiter.consumeSync(key, { plan: choose(made++ % PLANS) }),
    admitted: ({ allowed, limit }: Decision) => allowed && limit === AMPLE.limit,
  }
  const nextKey = addresses(keys)
  return repeated(timed(keys, keys, () => callSync(decider, nextKey, keys)))
}
