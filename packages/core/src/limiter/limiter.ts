import type { LimiterAdmin } from '../admin/admin.js'
import type { Awaitable } from '../awaitable.js'
import { remedyFor, sharedName } from '../copies.js'
import { invalidOption, SpillwayError } from '../errors.js'
import { CHANGE_OPTIONS, type ChangeOptions, checkChangeOptions } from '../options/change-options.js'
import { type Duration, duration } from '../options/duration.js'
import type { PlanChoice } from '../policies/plans.js'
import { memoryStore } from '../stores/memory/memory-store.js'
import { publicAdmin } from './administration.js'
import { checkCallOptions, checkCost, checkKey } from './arguments.js'
import type { Decision, Standing } from './decision.js'
import { Engine } from './engine.js'
import { checkUnits, ruleToGrant } from './grant.js'
import type { LimiterOptions } from './limiter-options.js'
import { recorded } from './recorded.js'
import { checkWait, runAndRelease, WAIT_OPTIONS, type WaitOptions } from './waiting/run.js'
import { schedulerOf } from './waiting/scheduler.js'

export interface PlanOptions {
  /** The name of one of `plans`, or a customer's own policies. An unknown name gets the base policies. */
  plan?: PlanChoice
}

export interface ConsumeOptions extends PlanOptions {
  /** Whole units to charge. Default 1. */
  cost?: number | undefined
}

export interface GrantOptions extends PlanOptions, ChangeOptions {
  /** The name of the fixed window, if the plan has several. */
  policy?: string | undefined
}

export interface RunOptions extends ConsumeOptions, WaitOptions {}

export interface Limiter {
  /** Decides, and charges if the call is admitted. A denial is a value, never an exception. */
  consume(key: string, options?: ConsumeOptions): Promise<Decision>
  /** `consume` without a promise. It throws unless the store is a memory store. */
  consumeSync(key: string, options?: ConsumeOptions): Decision
  /** The usage now, and the answer that a call of cost 1 would get. Writes nothing. */
  peek(key: string, options?: PlanOptions): Promise<Standing>
  /**
   * Gives the key extra units in a fixed window, until that window ends. Negative units take back what was granted in
   * this window, and no more. Rejects if the store is down.
   */
  grant(key: string, units: number, options?: GrantOptions): Promise<void>
  /** Denies the key for that long, under every plan. Rejects if the store is down. */
  block(key: string, duration: Duration, options?: ChangeOptions): Promise<void>
  /** Lifts the key's block, and keeps its usage and its count of lockouts. Rejects if the store is down. */
  unblock(key: string, options?: ChangeOptions): Promise<void>
  /** Forgets the key's block, its lockouts, and its usage under the base policies, every named plan and `plan`. Rejects if the store is down. */
  reset(key: string, options?: PlanOptions & ChangeOptions): Promise<void>
  /**
   * Waits for the key's turn, by priority, then by turns among tenants, then in call order. Then runs `work` and releases.
   * Rejects when aborted, when the key's queue is full, or when the call can never pass.
   */
  run<Result>(key: string, work: (decision: Decision) => Awaitable<Result>, options?: RunOptions): Promise<Result>
  /** Overrides, the heaviest keys, the blocked ones and the history. Each call rejects unless the limiter has `admin: true`. */
  readonly admin: LimiterAdmin
}

const PLAN_OPTIONS = ['plan']
const GRANT_OPTIONS = ['plan', 'policy', ...CHANGE_OPTIONS]
const RESET_OPTIONS = ['plan', ...CHANGE_OPTIONS]
const CONSUME_OPTIONS = ['cost', 'plan']
const RUN_OPTIONS = [...CONSUME_OPTIONS, ...WAIT_OPTIONS]

const ENGINE: unique symbol = Symbol.for(sharedName('engine'))

/**
 * Makes a limiter. Bad options throw here, with the remedy.
 *
 * @example
 * const limiter = createLimiter({ limit: 10, window: '1s' })
 * const { allowed, retryAfterMs } = await limiter.consume('user-7')
 */
export function createLimiter(options: LimiterOptions = {}): Limiter {
  const engine = new Engine(options, undefined, memoryStore)
  const { plans } = engine

  function consume(key: string, options: ConsumeOptions | undefined): Awaitable<Decision> {
    if (options === undefined) return engine.consume(checkKey(key), plans.base, 1)
    checkCallOptions(options, CONSUME_OPTIONS)
    const { cost = 1, plan } = options
    return engine.consume(checkKey(key), plans.resolve(plan), checkCost(cost))
  }

  const limiter: Limiter = {
    // Not async, which would wrap a shared store's promise in two more.
    consume(key, options) {
      try {
        return Promise.resolve(consume(key, options))
      } catch (error) {
        return Promise.reject(error)
      }
    },

    consumeSync(key, options) {
      if (engine.synchronous) return consume(key, options) as Decision
      throw new SpillwayError('SPILLWAY_NOT_SYNC', 'consumeSync needs a memory store: use await limiter.consume().')
    },

    async peek(key, options = {}) {
      checkCallOptions(options, PLAN_OPTIONS)
      return engine.peek(checkKey(key), plans.resolve(options.plan))
    },

    async grant(key, units, options = {}) {
      checkCallOptions(options, GRANT_OPTIONS)
      const order = { key: checkKey(key), ...checkChangeOptions(options) }
      if (engine.loading) await engine.loading
      const rule = ruleToGrant(engine.planFor(key, plans.resolve(options.plan)), options.policy)
      if (checkUnits(units) === 0) return
      return recorded(engine, { action: 'grant', ...order, units }, [rule], () => engine.grant(key, rule, units))
    },

    async block(key, length, options = {}) {
      checkCallOptions(options, CHANGE_OPTIONS)
      const order = { key: checkKey(key), ...checkChangeOptions(options) }
      const milliseconds = duration('duration', length)
      return recorded(engine, { action: 'block', ...order }, [], () => engine.block(key, milliseconds))
    },

    async unblock(key, options = {}) {
      checkCallOptions(options, CHANGE_OPTIONS)
      const order = { key: checkKey(key), ...checkChangeOptions(options) }
      return recorded(engine, { action: 'unblock', ...order }, [], () => engine.unblock(key))
    },

    async reset(key, options = {}) {
      checkCallOptions(options, RESET_OPTIONS)
      const order = { key: checkKey(key), ...checkChangeOptions(options) }
      const { rules } = engine.planFor(key, plans.resolve(options.plan))
      return recorded(engine, { action: 'reset', ...order }, rules, () => engine.reset(key, options.plan))
    },

    async run(key, work, options = {}) {
      checkCallOptions(options, RUN_OPTIONS)
      const { cost = 1, plan } = options
      const call = { ...checkWait(work, options), key: checkKey(key), plan: plans.resolve(plan), cost: checkCost(cost) }
      return schedulerOf(engine).schedule(call, (decision) => runAndRelease(work, decision))
    },

    admin: publicAdmin(engine.admin),
  }
  // A function, and configurable, so that a Proxy may wrap it like the others and still gives the engine itself.
  return Object.defineProperty(limiter, ENGINE, { value: () => engine, configurable: true })
}

export function engineOf(limiter: Limiter): Engine {
  const engine = (limiter as { [ENGINE]?: () => Engine } | undefined)?.[ENGINE]?.()
  if (engine === undefined) throw invalidOption('limiter', limiter, remedyFor(limiter, 'make one with createLimiter()'))
  return engine
}
