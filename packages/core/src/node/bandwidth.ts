import { type Awaitable, andThen, guarded } from '../awaitable.js'
import { invalidOption } from '../errors.js'
import { CALLER_OPTIONS, type CallerOptions, Callers } from '../http/callers.js'
import { rethrow } from '../http/framework.js'
import type { Engine } from '../limiter/engine.js'
import { engineFrom, LIMITER_SOURCE_OPTIONS, type LimiterSource } from '../limiter/limiter-source.js'
import { checkOptionNames, refuse, spells, within } from '../options/checks.js'
import type { Policy } from '../policies/policy.js'
import { checkSignal, type ShutdownOptions } from '../shutdown.js'
import type { NodeFramework } from './framework.js'
import { routeBodyThrough } from './paced-response.js'
import { Throttle } from './throttle.js'

/** The options of `bandwidth`, in terms of a framework's own request. `limit` is in bytes. */
export interface BandwidthOptions<Request>
  extends Omit<LimiterSource, 'blockFor' | 'forgetAfter' | 'lease'>,
    CallerOptions<Request>,
    ShutdownOptions {}

export const BANDWIDTH_OPTIONS: readonly string[] = [...LIMITER_SOURCE_OPTIONS, ...CALLER_OPTIONS, 'signal']

/** Paces response bodies by their caller's allowance of bytes. */
export class Bandwidth<Request, Response> {
  readonly #framework: NodeFramework<Request, Response>
  readonly #callers: Callers<Request>
  readonly #engine: Engine
  readonly #signal: AbortSignal | undefined

  constructor(framework: NodeFramework<Request, Response>, options: BandwidthOptions<Request> = {}) {
    checkOptionNames(options, BANDWIDTH_OPTIONS)
    this.#framework = framework
    this.#callers = new Callers(framework, options)
    this.#signal = checkSignal(options.signal)
    this.#engine = engineFrom(options, asBytePolicy)
  }

  /** Returns a promise only if a callback does. */
  pace(request: Request, response: Response): void | Promise<void> {
    const raw = this.#framework.rawRequest(request)
    if (raw.method === 'HEAD') return
    const pace = (): Awaitable<void> =>
      andThen(this.#callers.identify(request), (caller) => {
        const notes = this.#framework.notes(response)
        if (caller === undefined || notes.findVisit(this, caller.key)) return
        notes.addVisit(this, caller.key)
        const plan = this.#engine.plans.resolve(caller.plan)
        // A response that nothing slows down is not this middleware's to close.
        const signal = this.#engine.dryRun || plan.rules.length === 0 ? undefined : this.#signal
        const throttle = new Throttle(this.#engine, caller.key, plan, signal)
        routeBodyThrough(throttle, raw, this.#framework.rawResponse(response))
      })
    return guarded(pace, rethrow) as void | Promise<void>
  }
}

/** The defaults suit requests, not bytes. And a token bucket would send a whole window's worth at once. */
function asBytePolicy(policy: Policy, path: string): Policy {
  if (spells(policy.algorithm, 'concurrency')) {
    throw invalidOption(within(path, 'algorithm'), policy.algorithm, 'limit downloads in flight with rateLimit instead')
  }
  for (const option of ['limit', 'window'] as const) {
    if (policy[option] !== undefined) continue
    const remedy = "give the bytes and the time, such as { limit: 1_000_000, window: '1s' }"
    throw invalidOption(within(path, option), undefined, remedy)
  }
  refuse(
    policy,
    ['blockFor', 'forgetAfter'],
    'a response that waits is not denied, so nothing would start the block',
    path,
  )
  return { ...policy, algorithm: policy.algorithm ?? (policy.burst === undefined ? 'leaky-bucket' : 'token-bucket') }
}
