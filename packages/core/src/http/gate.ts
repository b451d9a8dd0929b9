import { type Awaitable, andThen, isPending } from '../awaitable.js'
import { isCounted } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { ApiKeySource, Caller } from './api-keys.js'
import { BaseGate } from './base-gate.js'
import type { Framework } from './framework.js'
import type { GateOptions } from './gate-options.js'
import type { Inheritance } from './inherit.js'
import { Meter } from './meter.js'
import type { Notes } from './notes.js'
import type { Verdict } from './verdict.js'

/** The gate for one limit. */
export class Gate<Request, Response> extends BaseGate<Request, Response> {
  readonly name: string
  readonly dryRun: boolean
  readonly apiKeys: ApiKeySource | undefined
  readonly #meter: Meter<Request>

  constructor(
    framework: Framework<Request, Response>,
    options: GateOptions<Request, unknown>,
    inherited?: Inheritance,
  ) {
    super(framework, options)
    this.#meter = new Meter(framework, options, inherited)
    this.name = this.#meter.engine.name
    this.dryRun = this.#meter.engine.dryRun
    this.apiKeys = this.#meter.callers.apiKeys
    if (!inherited && !options.limiter && !options.store) this.warnIfMadeInHandler()
  }

  protected decide(request: Request, response: Response): Awaitable<Verdict> {
    const caller = this.#meter.callers.identify(request)
    return isPending(caller) ? this.#chargeLater(request, response, caller) : this.#charge(request, response, caller)
  }

  #charge(request: Request, response: Response, caller: Caller | undefined): Awaitable<Verdict> {
    if (caller === undefined) return 'proceed'
    const { key } = caller
    const notes = this.framework.notes(response)
    const earlier = notes.findVisit(this, key)?.decision
    if (earlier) {
      this.framework.publish(request, earlier)
      return earlier.allowed ? 'proceed' : this.verdicts.deny(response, earlier)
    }
    const meter = this.#meter
    const chosen = meter.choosePlan(caller.plan)
    const plan = meter.toCharge(chosen)
    const cost = meter.costOf(request)
    const decision =
      typeof cost === 'number' ? meter.engine.consume(key, plan, cost) : this.#consumeLater(key, plan, cost)
    return isPending(decision)
      ? this.#answerLater(request, response, notes, key, chosen, decision)
      : this.#answer(request, response, notes, key, chosen, decision)
  }

  // These three hold the closures that wait. Inside their callers, every request would allocate what the closures capture.
  #chargeLater(request: Request, response: Response, caller: PromiseLike<Caller | undefined>): Awaitable<Verdict> {
    return andThen(caller, (awaited) => this.#charge(request, response, awaited))
  }

  #consumeLater(key: string, plan: RuleSet, cost: PromiseLike<number>): Awaitable<Decision> {
    return andThen(cost, (awaited) => this.#meter.engine.consume(key, plan, awaited))
  }

  #answerLater(
    request: Request,
    response: Response,
    notes: Notes,
    key: string,
    chosen: RuleSet,
    decision: PromiseLike<Decision>,
  ): Awaitable<Verdict> {
    return andThen(decision, (awaited) => this.#answer(request, response, notes, key, chosen, awaited))
  }

  #answer(
    request: Request,
    response: Response,
    notes: Notes,
    key: string,
    chosen: RuleSet,
    decision: Decision,
  ): Awaitable<Verdict> {
    const meter = this.#meter
    const plan = meter.engine.planFor(key, chosen)
    const { rules } = plan
    const { styles, dryRun } = this
    notes.addVisit(this, key, decision)
    this.framework.publish(request, decision)
    if (styles && rules.length > 0 && isCounted(decision) && !dryRun) {
      this.show(response, notes, { styles, rules, decisions: undefined, tightest: decision })
    }
    if (decision.allowed) {
      if (!meter.engine.synchronous) this.framework.awaitDues(request, response)
      if (!meter.counts && !plan.concurrency && decision.delayMs === 0) return 'proceed'
      this.count(request, response, meter, plan, decision)
      return this.verdicts.admit(request, response, decision, dryRun)
    }
    if (decision.retryAfterMs === Number.POSITIVE_INFINITY) meter.warnIfNeverAdmitted(chosen)
    return this.verdicts.deny(response, decision)
  }
}
