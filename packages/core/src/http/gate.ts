import { type Awaitable, andThen, isPending } from '../awaitable.js'
import { invalidOption } from '../errors.js'
import { checkCost } from '../limiter/arguments.js'
import { isCounted } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { Engine } from '../limiter/engine.js'
import { engineFrom } from '../limiter/limiter-source.js'
import { checkOptionNames, optionalCallback, wholeNumber } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import { checkSignal } from '../shutdown.js'
import type { ApiKeySource, Caller } from './api-keys.js'
import { Callers } from './callers.js'
import { warnIfNeverAdmitted } from './cost.js'
import { type Counts, compileCount, countOnEnd } from './count.js'
import { type Framework, rethrow } from './framework.js'
import { GATE_OPTIONS, type GateOptions, type Inheritance } from './gate-options.js'
import { compileStyles, type Styles, writeHeaders } from './headers.js'
import type { Notes } from './notes.js'
import { noteMadeInHandler } from './setup-warnings.js'
import { type Verdict, Verdicts } from './verdict.js'

/** Charges a request, shows the decision, and returns its verdict. It makes a promise only if it has to wait. */
export class Gate<Request, Response> {
  readonly engine: Engine
  readonly callers: Callers<Request>
  readonly #framework: Framework<Request, Response>
  readonly #cost: number | ((request: Request) => Awaitable<number>)
  readonly #counts: Counts | undefined
  readonly #styles: Styles | undefined
  readonly #verdicts: Verdicts<Request, Response>
  readonly #inheritsPlan: boolean
  #justMade: boolean

  constructor(
    framework: Framework<Request, Response>,
    options: GateOptions<Request, unknown>,
    inherited?: Inheritance,
  ) {
    if (framework.isRequest(options)) {
      throw invalidOption('options', options, 'that is a request; write app.use(rateLimit()), with the call')
    }
    checkOptionNames(options, GATE_OPTIONS)
    optionalCallback('handler', options.handler)
    const { cost = 1 } = options
    this.#framework = framework
    this.#cost = typeof cost === 'function' ? cost : wholeNumber('cost', cost, 0)
    this.#counts = compileCount(options.count)
    this.#styles = compileStyles(options.headers)
    this.#verdicts = new Verdicts(framework, checkSignal(options.signal))
    this.#inheritsPlan = inherited?.plan ?? false
    this.callers = new Callers(framework, options, inherited?.apiKeys)
    this.engine = engineFrom(options)
    for (const name of [undefined, ...Object.keys(options.plans ?? {})])
      this.#checkCost(this.engine.plans.resolve(name))

    this.#justMade = !inherited && !options.limiter && !options.store
    queueMicrotask(() => {
      this.#justMade = false
    })
  }

  get name(): string {
    return this.engine.name
  }

  get dryRun(): boolean {
    return this.engine.dryRun
  }

  get apiKeys(): ApiKeySource | undefined {
    return this.callers.apiKeys
  }

  check(request: Request, response: Response): Verdict | Promise<Verdict> {
    if (this.#justMade) {
      this.#justMade = false
      noteMadeInHandler(this.#framework.app(request))
    }
    try {
      const caller = this.callers.identify(request)
      const verdict = isPending(caller)
        ? this.#chargeLater(request, response, caller)
        : this.#charge(request, response, caller)
      if (verdict === 'proceed') return verdict
      return isPending(verdict) ? Promise.resolve(verdict).catch(rethrow) : verdict
    } catch (error) {
      return rethrow(error)
    }
  }

  #charge(request: Request, response: Response, caller: Caller | undefined): Awaitable<Verdict> {
    if (caller === undefined) return 'proceed'
    const { key } = caller
    const notes = this.#framework.notes(response)
    const earlier = notes.findVisit(this, key)?.decision
    if (earlier) {
      this.#framework.publish(request, earlier)
      return earlier.allowed ? 'proceed' : this.#verdicts.deny(response, earlier)
    }
    const { plans } = this.engine
    const plan = this.#inheritsPlan && !plans.has(caller.plan) ? plans.base : plans.resolve(caller.plan)
    const decision =
      typeof this.#cost === 'number'
        ? this.#consume(key, plan, this.#cost)
        : this.#consumeOwnCost(key, plan, this.#cost(request))
    return isPending(decision)
      ? this.#answerLater(request, response, notes, key, plan, decision)
      : this.#answer(request, response, notes, key, plan, decision)
  }

  // Apart from their callers, which would otherwise allocate these closures' variables for every request.
  #chargeLater(request: Request, response: Response, caller: PromiseLike<Caller | undefined>): Awaitable<Verdict> {
    return andThen(caller, (awaited) => this.#charge(request, response, awaited))
  }

  #consumeOwnCost(key: string, plan: RuleSet, cost: Awaitable<number>): Awaitable<Decision> {
    return andThen(cost, (awaited) => this.#consume(key, plan, checkCost(awaited)))
  }

  #answerLater(
    request: Request,
    response: Response,
    notes: Notes,
    key: string,
    plan: RuleSet,
    decision: PromiseLike<Decision>,
  ): Awaitable<Verdict> {
    return andThen(decision, (awaited) => this.#answer(request, response, notes, key, plan, awaited))
  }

  /** Under `count` a block starts when a response ends, not on a denial. */
  #consume(key: string, plan: RuleSet, cost: number): Awaitable<Decision> {
    return this.engine.consume(key, this.#counts ? plan.underCount : plan, cost)
  }

  #answer(
    request: Request,
    response: Response,
    notes: Notes,
    key: string,
    chosen: RuleSet,
    decision: Decision,
  ): Awaitable<Verdict> {
    const plan = this.engine.planFor(key, chosen)
    const { rules } = plan
    const framework = this.#framework
    notes.addVisit(this, key, decision)
    framework.publish(request, decision)
    if (rules.length > 0 && isCounted(decision) && !this.engine.dryRun) this.#show(response, notes, rules, decision)
    if (decision.allowed) {
      const holdsNothing = !this.#counts && !plan.concurrency && decision.delayMs === 0
      return holdsNothing ? 'proceed' : this.#admit(request, response, plan, decision)
    }
    // Some plans are first seen here: a customer's own, and those of a given `limiter`.
    if (decision.retryAfterMs === Number.POSITIVE_INFINITY) this.#checkCost(chosen)
    return this.#verdicts.deny(response, decision)
  }

  #show(response: Response, notes: Notes, rules: RuleSet['rules'], decision: Decision): void {
    if (!this.#styles) return
    try {
      notes.shown = writeHeaders(this.#framework, response, this.#styles, rules, decision, notes.shown)
    } catch (error) {
      // Asked only now: on Express, each property first read from a response is slow.
      if (!this.#framework.isAnswered(response)) throw error
    }
  }

  #admit(request: Request, response: Response, plan: RuleSet, decision: Decision): Awaitable<Verdict> {
    const counts = this.#counts
    if (counts) this.#framework.onEnd(request, response, countOnEnd(this.engine, plan, decision, counts))
    return this.#verdicts.admit(request, response, decision, this.engine.dryRun)
  }

  #checkCost(plan: RuleSet): void {
    if (typeof this.#cost === 'number') warnIfNeverAdmitted(this.engine, plan, this.#cost)
  }
}
