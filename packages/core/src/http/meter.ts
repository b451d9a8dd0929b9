import { type Awaitable, andThen } from '../awaitable.js'
import { checkCost } from '../limiter/arguments.js'
import type { Engine } from '../limiter/engine.js'
import { engineFrom } from '../limiter/limiter-source.js'
import { wholeNumber } from '../options/checks.js'
import type { PlanChoice } from '../policies/plans.js'
import type { RuleSet } from '../policies/rule-set.js'
import { warnOnce } from '../warnings.js'
import { Callers } from './callers.js'
import { type Counts, compileCount } from './count.js'
import type { RequestReader } from './framework.js'
import type { PartOptions } from './gate-options.js'
import type { Inheritance } from './inherit.js'

/** Who pays for a request, under which plan, and how much. A plain limit has one, and so has each of `limits`. */
export class Meter<Request> {
  readonly engine: Engine
  readonly callers: Callers<Request>
  readonly counts: Counts | undefined
  readonly #cost: NonNullable<PartOptions<Request>['cost']>
  readonly #inheritsPlan: boolean

  constructor(framework: RequestReader<Request>, options: PartOptions<Request>, inherited?: Inheritance) {
    const { cost = 1 } = options
    this.#cost = typeof cost === 'function' ? cost : wholeNumber('cost', cost, 0)
    this.#inheritsPlan = inherited?.plan ?? false
    this.counts = compileCount(options.count)
    this.callers = new Callers(framework, options, inherited?.apiKeys)
    this.engine = engineFrom(options)
    for (const name of [undefined, ...Object.keys(options.plans ?? {})])
      this.warnIfNeverAdmitted(this.engine.plans.resolve(name))
  }

  choosePlan(choice: PlanChoice): RuleSet {
    const { plans } = this.engine
    return this.#inheritsPlan && !plans.has(choice) ? plans.base : plans.resolve(choice)
  }

  /** The form of the plan to charge. Under `count` a block starts when a response ends, not on a denial. */
  toCharge(chosen: RuleSet): RuleSet {
    return this.counts ? chosen.underCount : chosen
  }

  costOf(request: Request): Awaitable<number> {
    return typeof this.#cost === 'number' ? this.#cost : andThen(this.#cost(request), boundedCost)
  }

  /**
   * Warns if a fixed cost is more than the plan can ever admit. A limit of 0 is meant to admit nothing. Gates ask again
   * on a denial, since a customer's own plan and those of a given `limiter` are first seen with a request.
   */
  warnIfNeverAdmitted(plan: RuleSet): void {
    const { engine } = this
    const cost = this.#cost
    const rule = typeof cost === 'number' && plan.rules.find(({ capacity }) => capacity > 0 && capacity < cost)
    if (!rule) return
    const cause = `"cost" is ${cost}, but policy "${rule.name}" of the ${plan.label} plan holds at most ${rule.capacity}`
    const remedy = 'lower "cost", or raise "limit" or a bucket\'s "burst"'
    warnOnce(engine, 'SPILLWAY_NEVER_ADMITTED', `${cause}, so no request can pass limiter "${engine.name}": ${remedy}.`)
  }
}

/** A client may choose its cost, as with `max_tokens`. One too large to count is a call that cannot pass, not a bug. */
function boundedCost(cost: unknown): number {
  return checkCost(Number.isInteger(cost) ? Math.min(cost as number, Number.MAX_SAFE_INTEGER) : cost)
}
