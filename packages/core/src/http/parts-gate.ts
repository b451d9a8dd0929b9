import { type Awaitable, allOf, andThen, guarded } from '../awaitable.js'
import { checkCost } from '../limiter/arguments.js'
import type { Decision } from '../limiter/decision.js'
import { consumeParts } from '../limiter/parts/consume-all.js'
import { inPart, type PartCall } from '../limiter/parts/part.js'
import { checkOptionNames, optionalCallback, printableName } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import { checkSignal } from '../shutdown.js'
import type { ApiKeySource, Caller } from './api-keys.js'
import { Callers } from './callers.js'
import { compileParts, type GatePart } from './compile-parts.js'
import { warnIfNeverAdmitted } from './cost.js'
import { countOnEnd } from './count.js'
import { type Framework, rethrow } from './framework.js'
import { GATE_OPTIONS, type GateOptions, type Inheritance } from './gate-options.js'
import { compileStyles, type Styles, writeShown } from './headers.js'
import type { Notes } from './notes.js'
import { noteMadeInHandler } from './setup-warnings.js'
import { SharedCallbacks } from './shared-callbacks.js'
import { combine, type DecidedPart, headersOf, isShown, NamedRules } from './shown-parts.js'
import { type Verdict, Verdicts } from './verdict.js'

/** What one request asks of one part. It has no key if the part is skipped, or has charged this request already. */
interface Call extends PartCall {
  /** The plan with its blocks, which `plan` lacks under `count`. */
  readonly chosenPlan: RuleSet
  /** The part's decision when this request came by before. */
  readonly earlier: Decision | undefined
}

/** A `Gate` for the option `limits`: it charges a request under every part, or under none. */
export class PartsGate<Request, Response> {
  readonly name: string
  readonly dryRun: boolean
  readonly apiKeys: ApiKeySource | undefined
  readonly #framework: Framework<Request, Response>
  readonly #parts: readonly GatePart<Request>[]
  readonly #styles: Styles | undefined
  readonly #verdicts: Verdicts<Request, Response>
  readonly #shared = new SharedCallbacks<Request>()
  readonly #names = new NamedRules()
  #justMade: boolean

  constructor(
    framework: Framework<Request, Response>,
    options: GateOptions<Request, unknown>,
    inherited?: Inheritance,
  ) {
    checkOptionNames(options, GATE_OPTIONS)
    optionalCallback('handler', options.handler)
    const name = options.name === undefined ? undefined : printableName('name', options.name)
    this.name = name ?? 'default'
    this.#framework = framework
    this.#styles = compileStyles(options.headers)
    this.#verdicts = new Verdicts(framework, checkSignal(options.signal))
    this.apiKeys = new Callers(framework, options, inherited?.apiKeys).apiKeys
    const namesHeaders = this.#styles?.openai ?? false
    this.#parts = compileParts(options, { framework, name, apiKeys: this.apiKeys, shared: this.#shared, namesHeaders })
    this.dryRun = this.#parts.every(({ engine }) => engine.dryRun)

    const forgets = Object.values(options.limits ?? {}).some((part) => !part.limiter && !part.store)
    this.#justMade = !inherited && !options.store && forgets
    queueMicrotask(() => {
      this.#justMade = false
    })
  }

  check(request: Request, response: Response): Verdict | Promise<Verdict> {
    if (this.#justMade) {
      this.#justMade = false
      noteMadeInHandler(this.#framework.app(request))
    }
    this.#shared.forget(request)
    const check = (): Awaitable<Verdict> =>
      andThen(
        this.#inEachPart(({ callers }) => callers.identify(request)),
        (callers) => this.#charge(request, response, callers),
      )
    return guarded(check, rethrow) as Verdict | Promise<Verdict>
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
    const notes = this.#framework.notes(response)
    const keys = JSON.stringify(callers.map((caller) => caller?.key))
    const visit = notes.findVisit(this, keys)
    if (visit?.decision) {
      this.#framework.publish(request, visit.decision)
      const refusal = notes.findVisit(visit.decision, keys)?.decision
      return refusal ? this.#verdicts.deny(response, refusal) : 'proceed'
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
      return { name, engine, key, plan, cost, headers: this.#parts[index].headers, decision: decision.parts[name] }
    })
    const published = calls.some(({ earlier }) => earlier)
      ? combine(parts.map((part, index) => ({ ...part, decision: calls[index].earlier ?? part.decision })))
      : decision
    notes.addVisit(this, keys, published)
    this.#framework.publish(request, published)

    const shown = parts.filter(isShown)
    if (decision.allowed) {
      this.#show(response, notes, shown, decision)
      return this.#admit(request, response, notes, calls, decision)
    }
    // A client that broke a limit is told so. Only otherwise is it told of an outage.
    const outage = shown.every((part) => part.decision.allowed) && parts.find((part) => !part.decision.allowed)
    const refusal = outage ? outage.decision : shown.length === parts.length ? decision : combine(shown)
    if (!outage) this.#show(response, notes, shown, decision)
    if (decision.retryAfterMs === Number.POSITIVE_INFINITY) this.#checkCosts(calls)
    notes.addVisit(published, keys, refusal)
    return this.#verdicts.deny(response, refusal)
  }

  #show(response: Response, notes: Notes, shown: readonly DecidedPart[], whole: Decision): void {
    const parts = shown.filter(({ plan }) => plan.rules.length > 0)
    if (!this.#styles || parts.length === 0) return
    const tightest = parts.length === this.#parts.length ? whole : combine(parts)
    const own = headersOf(parts, tightest, this.#styles, this.#names)
    try {
      notes.shown = writeShown(this.#framework, response, own, notes.shown)
    } catch (error) {
      if (!this.#framework.isAnswered(response)) throw error
    }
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
      const { counts } = part
      const decision = whole.parts[name]
      notes.addVisit(part, key, decision)
      if (counts) this.#framework.onEnd(request, response, countOnEnd(engine, chosenPlan, decision, counts))
      if (!this.#verdicts.holdSlot(request, response, decision, engine.dryRun)) abandoned = true
    })
    // The whole has no slot of its own, so this only waits out the longest delay.
    return abandoned ? 'abandon' : this.#verdicts.admit(request, response, whole, false)
  }

  /** Some plans are first seen with a request: a customer's own, and those of a given `limiter`. */
  #checkCosts(calls: readonly Call[]): void {
    this.#parts.forEach(({ engine, cost }, index) => {
      if (typeof cost === 'number') warnIfNeverAdmitted(engine, calls[index].plan, cost)
    })
  }
}

function callOf<Request>(
  part: GatePart<Request>,
  request: Request,
  caller: Caller | undefined,
  notes: Notes,
): Awaitable<Call> {
  const { name, engine, cost } = part
  const { plans } = engine
  const earlier = caller && notes.findVisit(part, caller.key)?.decision
  if (caller === undefined || earlier) {
    return { name, engine, key: undefined, plan: plans.base, cost: 1, chosenPlan: plans.base, earlier }
  }
  const chosenPlan = part.inheritsPlan && !plans.has(caller.plan) ? plans.base : plans.resolve(caller.plan)
  // Under `count` a block starts when a response ends, not on a denial.
  const plan = part.counts ? chosenPlan.underCount : chosenPlan
  return andThen(typeof cost === 'number' ? cost : cost(request), (units) => {
    return { name, engine, key: caller.key, plan, cost: checkCost(units), chosenPlan, earlier }
  })
}
