import type { Awaitable } from '../awaitable.js'
import { invalidOption, SpillwayError } from '../errors.js'
import type { PlanChoice } from '../policies/plans.js'
import { checkCallOptions, checkCost, checkKey } from './arguments.js'
import type { Decision } from './decision.js'
import { Engine, type LimiterOptions } from './engine.js'

export interface PlanOptions {
  /** The name of one of `plans`, or a customer's own policies. An unknown name gets the base policies. */
  plan?: PlanChoice
}

export interface ConsumeOptions extends PlanOptions {
  /** Whole units to charge. Default 1. */
  cost?: number | undefined
}

export interface Limiter {
  /** Decides, and charges if the call is admitted. A denial is a value, never an exception. */
  consume(key: string, options?: ConsumeOptions): Promise<Decision>
  /** `consume` without a promise. It throws unless the store is a memory store. */
  consumeSync(key: string, options?: ConsumeOptions): Decision
  /** The usage now, and the answer that a call of cost 1 would get. Writes nothing. */
  peek(key: string, options?: PlanOptions): Promise<Decision>
  /** Forgets the key's usage under the base policies, every named plan and `plan`. Rejects if the store is down. */
  reset(key: string, options?: PlanOptions): Promise<void>
}

const PLAN_OPTIONS = ['plan']
const CONSUME_OPTIONS = ['cost', 'plan']

const engines = new WeakMap<Limiter, Engine>()

/**
 * Makes a limiter. Bad options throw here, with the remedy.
 *
 * @example
 * const limiter = createLimiter({ limit: 10, window: '1s' })
 * const { allowed, retryAfterMs } = await limiter.consume('user-7')
 */
export function createLimiter(options: LimiterOptions = {}): Limiter {
  const engine = new Engine(options)
  const { plans } = engine

  function consume(key: string, options: ConsumeOptions | undefined): Awaitable<Decision> {
    if (options === undefined) return engine.consume(checkKey(key), plans.base, 1)
    checkCallOptions(options, CONSUME_OPTIONS)
    const { cost = 1, plan } = options
    return engine.consume(checkKey(key), plans.resolve(plan), checkCost(cost))
  }

  const limiter: Limiter = {
    consume: async (key, options) => consume(key, options),

    consumeSync(key, options) {
      if (engine.synchronous) return consume(key, options) as Decision
      throw new SpillwayError('SPILLWAY_NOT_SYNC', 'consumeSync needs a memory store: use await limiter.consume().')
    },

    async peek(key, options = {}) {
      checkCallOptions(options, PLAN_OPTIONS)
      return engine.peek(checkKey(key), plans.resolve(options.plan))
    },

    async reset(key, options = {}) {
      checkCallOptions(options, PLAN_OPTIONS)
      return engine.reset(checkKey(key), options.plan)
    },
  }
  engines.set(limiter, engine)
  return limiter
}

export function engineOf(limiter: Limiter): Engine {
  const engine = engines.get(limiter)
  if (engine === undefined) throw invalidOption('limiter', limiter, 'make one with createLimiter()')
  return engine
}
