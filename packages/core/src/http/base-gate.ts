import { type Awaitable, isPending } from '../awaitable.js'
import { invalidOption } from '../errors.js'
import type { Decision } from '../limiter/decision.js'
import { checkOptionNames, optionalCallback } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import { checkSignal } from '../shutdown.js'
import type { ApiKeySource } from './api-keys.js'
import { countOnEnd } from './count.js'
import { type Framework, rethrow } from './framework.js'
import { GATE_OPTIONS, type GateOptions } from './gate-options.js'
import { compileStyles, type ShownHeaders, type Styles, writeHeaders } from './headers.js'
import type { Meter } from './meter.js'
import type { Notes } from './notes.js'
import { noteMadeInHandler } from './setup-warnings.js'
import { type Verdict, Verdicts } from './verdict.js'

/** Charges a request, shows the decision, and returns its verdict. It makes a promise only if it has to wait. */
export abstract class BaseGate<Request, Response> {
  abstract readonly name: string
  abstract readonly dryRun: boolean
  abstract readonly apiKeys: ApiKeySource | undefined
  protected readonly framework: Framework<Request, Response>
  protected readonly styles: Styles | undefined
  protected readonly verdicts: Verdicts<Request, Response>
  #justMade = false

  constructor(framework: Framework<Request, Response>, options: GateOptions<Request, unknown>) {
    if (framework.isRequest(options)) {
      throw invalidOption('options', options, 'that is a request; write app.use(rateLimit()), with the call')
    }
    checkOptionNames(options, GATE_OPTIONS)
    optionalCallback('handler', options.handler)
    this.framework = framework
    this.styles = compileStyles(options.headers)
    this.verdicts = new Verdicts(framework, checkSignal(options.signal), this.styles?.openai ?? false)
  }

  check(request: Request, response: Response): Verdict | Promise<Verdict> {
    if (this.#justMade) {
      this.#justMade = false
      noteMadeInHandler(this.framework.app(request))
    }
    try {
      const verdict = this.decide(request, response)
      if (verdict === 'proceed') return verdict
      return isPending(verdict) ? Promise.resolve(verdict).catch(rethrow) : verdict
    } catch (error) {
      return rethrow(error)
    }
  }

  protected abstract decide(request: Request, response: Response): Awaitable<Verdict>

  /** For a gate that keeps its own usage. One that is made for each request would never limit. */
  protected warnIfMadeInHandler(): void {
    this.#justMade = true
    queueMicrotask(() => {
      this.#justMade = false
    })
  }

  protected show(response: Response, notes: Notes, own: ShownHeaders): void {
    try {
      notes.shown = writeHeaders(this.framework, response, own, notes.shown)
    } catch (error) {
      // Asked only now: on Express, each property first read from a response is slow.
      if (!this.framework.isAnswered(response)) throw error
    }
  }

  protected count(
    request: Request,
    response: Response,
    meter: Meter<Request>,
    plan: RuleSet,
    decision: Decision,
  ): void {
    if (!meter.counts) return
    const count = countOnEnd(meter.engine, plan, decision, meter.counts)
    const notes = meter.engine.synchronous ? undefined : this.framework.notes(response)
    this.framework.onEnd(request, response, notes ? (status) => notes.owe(count(status)) : count)
  }
}
