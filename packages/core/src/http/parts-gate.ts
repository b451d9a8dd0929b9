import { type Awaitable, allOf, andThen, guarded } from '../awaitable.js'
import type { Decision } from '../limiter/decision.js'
import { policyNameIn } from '../limiter/parts/combined-decision.js'
import { consumeParts } from '../limiter/parts/consume-all.js'
import { inPart, type PartCall } from '../limiter/parts/part.js'
import { printableName } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { ApiKeySource, Caller } from './api-keys.js'
import { BaseGate } from './base-gate.js'
import { Callers } from './callers.js'
import { compileParts, type GatePart } from './compile-parts.js'
import { type Framework, rethrow } from './framework.js'
import type { GateOptions } from './gate-options.js'
import type { Inheritance } from './inherit.js'
import type { Notes } from './notes.js'
import { violatedIn } from './problem.js'
import { SharedCallbacks } from './shared-callbacks.js'
import { combine, type DecidedPart, headersOf, isShown, NamedRules } from './shown-parts.js'
import type { Verdict } from './verdict.js'

/** What one request asks of one part. It has no key if the part is skipped, or has charged this request already. */
interface Call extends PartCall {
  /** The plan with its blocks, which `plan` lacks under `count`. */
  readonly chosenPlan: RuleSet
  /** The part's decision when this request came by before. */
  readonly earlier: Decision | undefined
}

/** The gate for the option `limits`: it charges a request under every part, or under none. */
export class PartsGate<Request, Response> extends BaseGate<Request, Response> {
  readonly name: string
  readonly dryRun: boolean
  readonly apiKeys: ApiKeySource | undefined
  readonly #parts: readonly GatePart<Request>[]
  readonly #shared = new SharedCallbacks<Request>()
  readonly #names = new NamedRules()

  constructor(
    framework: Framework<Request, Response>,
    options: GateOptions<Request, unknown>,
    inherited?: Inheritance,
  ) {
    super(framework, options)
    const name = options.name === undefined ? undefined : printableName('name', options.name)
    this.name = name ?? 'default'
    this.apiKeys = new Callers(framework, options, inherited?.apiKeys).apiKeys
    const namesHeaders = this.styles?.openai ?? false
    this.#parts = compileParts(options, { framework, name, apiKeys: this.apiKeys, shared: this.#shared, namesHeaders })
    this.dryRun = this.#parts.every(({ meter }) => meter.engine.dryRun)

    const forgets = Object.values(options.limits ?? {}).some((part) => !part.limiter && !part.store)
    if (!inherited && !options.store && forgets) this.warnIfMadeInHandler()
  }

  protected decide(request: Request, response: Response): Awaitable<Verdict> {
    this.#shared.forget(request)
    const callers = this.#inEachPart(({ meter }) => meter.callers.identify(request))
    return andThen(callers, (awaited) => this.#charge(request, response, awaited))
  }

  /** A throw becomes a rejection, so that the parts that are pending by then are still awaited. */
  #inEachPart<Value>(step: (part: GatePart<Request>, index: number) => Awaitable<Value>): Awaitable<readonly Value[]> {
    return allOf(
      this.#parts.map((part, index) =>
        guarded(
          () => step(part, index),
          async (error) => inPart(part.name, () => rethrow(error)),
        ),
      ),
    )
  }

  #charge(request: Request, response: Response, callers: readonly (Caller | undefined)[]): Awaitable<Verdict> {
    const notes = this.framework.notes(response)
    const keys = JSON.stringify(callers.map((caller) => caller?.key))
    const visit = notes.findVisit(this, keys)
    if (visit?.decision) {
      this.framework.publish(request, visit.decision)
      const refusal = notes.findVisit(visit.decision, keys)?.decision
      return refusal ? this.#deny(response, refusal) : 'proceed'
    }
    const calls = this.#inEachPart((part, index) => callOf(part, request, callers[index], notes))
    return andThen(calls, (asked) =>
      andThen(consumeParts(asked), (decision) => this.#answer(request, response, notes, keys, asked, decision)),
    )
  }

  #answer(
    request: Request,
    response: Response,
    notes: Notes,
    keys: string,
    calls: readonly Call[],
    decision: Decision,
  ): Awaitable<Verdict> {
    const parts = calls.map(({ name, engine, key, chosenPlan: chosen, cost }, index): DecidedPart => {
      const plan = key === undefined ? chosen : engine.planFor(key, chosen)
      const { headers, isHidden } = this.#parts[index]
      return { name, engine, key, plan, cost, headers, isHidden, decision: decision.parts[name] }
    })
    const published = calls.some(({ earlier }) => earlier)
      ? combine(parts.map((part, index) => ({ ...part, decision: calls[index].earlier ?? part.decision })))
      : decision
    notes.addVisit(this, keys, published)
    this.framework.publish(request, published)

    const shown = parts.filter(isShown)
    if (decision.allowed) {
      this.#show(response, notes, shown, decision)
      return this.#admit(request, response, notes, calls, decision)
    }
    // A client that broke a limit is told so. Only otherwise is it told of an outage.
    const outage = shown.every((part) => part.decision.allowed) && parts.find((part) => !part.decision.allowed)
    const refusal = outage ? outage.decision : shown.length === parts.length ? decision : combine(shown)
    if (!outage) this.#show(response, notes, shown, decision)
    if (decision.retryAfterMs === Number.POSITIVE_INFINITY) {
      for (const [index, { meter }] of this.#parts.entries()) meter.warnIfNeverAdmitted(calls[index].chosenPlan)
    }
    notes.addVisit(published, keys, refusal)
    return this.#deny(response, refusal)
  }

  #deny(response: Response, refusal: Decision): Verdict {
    const violated = Object.entries(refusal.parts).flatMap(([name, decision]) =>
      decision.allowed || this.#parts.some((part) => part.name === name && part.isHidden)
        ? []
        : violatedIn(decision).map((policy) => policyNameIn(name, decision, policy)),
    )
    return this.verdicts.deny(response, refusal, violated)
  }

  #show(response: Response, notes: Notes, shown: readonly DecidedPart[], whole: Decision): void {
    const parts = shown.filter(({ plan, isHidden }) => plan.rules.length > 0 && !isHidden)
    if (!this.styles || parts.length === 0) return
    const tightest = parts.length === this.#parts.length ? whole : combine(parts)
    this.show(response, notes, headersOf(parts, tightest, this.styles, this.#names))
  }

  #admit(
    request: Request,
    response: Response,
    notes: Notes,
    calls: readonly Call[],
    whole: Decision,
  ): Awaitable<Verdict> {
    let abandoned = false
    calls.forEach(({ name, engine, key, chosenPlan }, index) => {
      if (key === undefined) return
      const part = this.#parts[index]
      const decision = whole.parts[name]
      notes.addVisit(part, key, decision)
      if (!engine.synchronous) this.framework.awaitDues(request, response)
      this.count(request, response, part.meter, chosenPlan, decision)
      if (!this.verdicts.holdSlot(request, response, decision, engine.dryRun)) abandoned = true
    })
    // The whole has no slot of its own, so this only waits out the longest delay.
    return abandoned ? 'abandon' : this.verdicts.admit(request, response, whole, false)
  }
}

function callOf<Request>(
  part: GatePart<Request>,
  request: Request,
  caller: Caller | undefined,
  notes: Notes,
): Awaitable<Call> {
  const { name, meter } = part
  const { engine } = meter
  const { plans } = engine
  const earlier = caller && notes.findVisit(part, caller.key)?.decision
  if (caller === undefined || earlier) {
    return { name, engine, key: undefined, plan: plans.base, cost: 1, chosenPlan: plans.base, earlier }
  }
  const chosenPlan = meter.choosePlan(caller.plan)
  const plan = meter.toCharge(chosenPlan)
  return andThen(meter.costOf(request), (cost) => ({ name, engine, key: caller.key, plan, cost, chosenPlan, earlier }))
}
