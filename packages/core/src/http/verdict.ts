import type { Awaitable } from '../awaitable.js'
import { isCounted, reservationOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import { onShutdown } from '../shutdown.js'
import { after } from '../timer.js'
import type { Framework } from './framework.js'
import { RETRY_AFTER, SHOULD_RETRY } from './header-names.js'
import { retryAfterSeconds } from './headers.js'
import { isLongWait, OPENAI_UNAVAILABLE, openAiError } from './openai-error.js'
import { fieldInteger } from './policy-header.js'
import { type Problem, quotaExceeded, UNAVAILABLE, unavailable, violatedIn } from './problem.js'

/** What the adapter does next: run the route, answer with the problem, or nothing, since the response is over. */
export type Verdict = 'proceed' | 'abandon' | Problem

/** Takes a decision to a verdict. It knows nothing of how the decision was reached. */
export class Verdicts<Request, Response> {
  readonly #framework: Framework<Request, Response>
  readonly #shutdown: AbortSignal | undefined
  readonly #isOpenAi: boolean

  constructor(framework: Framework<Request, Response>, shutdown: AbortSignal | undefined, isOpenAi = false) {
    this.#framework = framework
    this.#shutdown = shutdown
    this.#isOpenAi = isOpenAi
  }

  /** Ties an allowed request's slot to its response, and waits out its delay. */
  admit(request: Request, response: Response, decision: Decision, dryRun: boolean): Awaitable<Verdict> {
    if (!this.holdSlot(request, response, decision, dryRun)) return 'abandon'
    return decision.delayMs > 0 ? this.#delay(request, response, decision) : 'proceed'
  }

  /** Ties the decision's slot, if it has one, to the response. False if the handler must not run. */
  holdSlot(request: Request, response: Response, decision: Decision, dryRun: boolean): boolean {
    const framework = this.#framework
    const reservation = reservationOf(decision)
    if (!reservation?.lease) return true
    framework.releaseAtEnd(request, response, reservation)
    if (dryRun || !framework.isOver(request, response)) return true
    // The handler will never run, so the slots of every limiter so far can go.
    framework.handlerFinished(response)
    return false
  }

  /** `violated` has the policies that the body may name. */
  deny(response: Response, decision: Decision, violated: readonly string[] = violatedIn(decision)): Verdict {
    if (this.#framework.isAnswered(response)) return 'abandon'
    const retryAfter = retryAfterSeconds(decision)
    if (retryAfter !== undefined) this.#framework.setHeader(response, RETRY_AFTER, fieldInteger(retryAfter))
    if (!isCounted(decision)) return this.#unavailable(response)
    if (!this.#answersAsOpenAi(response)) return quotaExceeded(decision, violated)
    if (isLongWait(decision)) this.#framework.setHeader(response, SHOULD_RETRY, 'false')
    return quotaExceeded(decision, violated, openAiError(decision, violated))
  }

  /** Stacked limiters answer in each other's styles. */
  #answersAsOpenAi(response: Response): boolean {
    return this.#isOpenAi || this.#framework.notes(response).shown?.styles.openai === true
  }

  #unavailable(response: Response): Problem {
    return this.#answersAsOpenAi(response) ? unavailable(OPENAI_UNAVAILABLE) : UNAVAILABLE
  }

  /** For a request whose wait a shutdown cut short. */
  #turnAway(request: Request, response: Response): Verdict {
    const framework = this.#framework
    if (framework.isAnswered(response)) return 'abandon'
    framework.setHeader(response, RETRY_AFTER, '1')
    // A server that is closing would wait for a connection that is kept alive.
    framework.closeConnection(request, response)
    return this.#unavailable(response)
  }

  async #delay(request: Request, response: Response, decision: Decision): Promise<Verdict> {
    const cancellations: (() => void)[] = []
    const first = await new Promise<'end' | 'timer' | 'shutdown'>((resolve) => {
      this.#framework.onEnd(request, response, () => resolve('end'))
      cancellations.push(
        after(decision.delayMs, () => resolve('timer')),
        onShutdown(this.#shutdown, () => resolve('shutdown')),
      )
    })
    for (const cancel of cancellations) cancel()
    if (first === 'timer') return 'proceed'
    this.#framework.handlerFinished(response)
    if (first === 'end') return 'abandon'
    // Refunded, since its client will send it again to another instance.
    void decision.settle(0)
    return this.#turnAway(request, response)
  }
}
