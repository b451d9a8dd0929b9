import type { CallEvent, Observer } from '@spillway/core'
import { after, onShutdown } from '@spillway/core/internal/client'
import { type Answer, answerOf, LOST_CONNECTION } from './headers/answer.js'
import { type PacedFetchOptions, type Settings, settingsOf } from './options.js'
import { Outgoing } from './outgoing.js'
import { Pacers } from './pacers.js'
import { termsOf } from './terms.js'
import { Tickets } from './tickets.js'

/** The longest wait before the first retry of a call that failed. It doubles for each further one. */
const FIRST_BACKOFF_MS = 500
const LONGEST_BACKOFF_MS = 8000

/** What a try ended with. */
type Result = { readonly response: Response } | { readonly response?: undefined; readonly error: unknown }

/**
 * Makes a `fetch` that stays under another service's rate limits without being told them. Make one and keep it, since it
 * learns from every response.
 *
 * @example const openai = new OpenAI({ fetch: pacedFetch(), maxRetries: 0 })
 */
export function pacedFetch(
  options: PacedFetchOptions = {},
): (input: string | URL | Request, init?: RequestInit) => Promise<Response> {
  const settings = settingsOf(options)
  const { name: limiter, observers } = settings
  const pacers = new Pacers(new Tickets(options, limiter, storeObserver(settings)), settings)
  // Taken now, so that the result can replace the global one.
  const send = options.fetch ?? globalThis.fetch
  const tell = (outcome: CallEvent['outcome'], waitedMs: number): void =>
    observers?.tell('callEnded', { limiter, outcome, waitedMs })

  return async (input, init) => {
    const outgoing = await Outgoing.of(input, init)
    const { key, ...terms } = await termsOf(outgoing, options)
    const { signal } = outgoing
    let leftMs = settings.maxWait
    let backoffMs = 0
    let hasFailed = false
    let last: Result | undefined

    for (let tries = 0; ; tries++) {
      const since = performance.now()
      let turn: Awaited<ReturnType<Pacers['turn']>>
      try {
        if (backoffMs > 0) await pause(backoffMs, [signal, settings.signal])
        turn = await pacers.turn(key, { ...terms, signal, deadline: since + leftMs, isRetry: tries > 0 })
      } catch (error) {
        tell('unsent', performance.now() - since)
        if (last && !signal?.aborted && !settings.signal?.aborted) return outcomeOf(last)
        discard(last)
        throw error
      }
      const waitedMs = turn.flight.sentAt - since
      leftMs -= waitedMs
      discard(last)
      let answer: Answer = LOST_CONNECTION
      try {
        last = { response: await send(outgoing.input, outgoing.init) }
        answer = answerOf(last.response, performance.now() - turn.flight.sentAt)
      } catch (error) {
        last = { error }
      }
      const isAborted = last.response === undefined && signal?.aborted
      // A timeout is the vendor's failure, unless most of it went on waiting here.
      const hadTime = performance.now() - turn.flight.sentAt >= settings.maxWait - leftMs
      const gaveUp = isAborted && !(hadTime && (signal.reason as Error | undefined)?.name === 'TimeoutError')
      await turn.pacer.landed(turn, gaveUp ? undefined : answer, hasFailed)
      hasFailed ||= answer.outcome === 'failed'
      if (!gaveUp) tell(answer.outcome, waitedMs)
      if (isAborted || tries === settings.retries || !mayRetry(outgoing, answer, last)) return outcomeOf(last)
      // A refusal has paused the key already.
      const longestMs = answer.outcome === 'refused' ? 0 : Math.min(FIRST_BACKOFF_MS * 2 ** tries, LONGEST_BACKOFF_MS)
      backoffMs = longestMs * (0.5 + Math.random() / 2)
      if (backoffMs > leftMs) return outcomeOf(last)
    }
  }
}

function mayRetry({ isStream, isIdempotent }: Outgoing, { outcome, shouldRetry }: Answer, last: Result): boolean {
  // After a redirect the answer is to another request, and this one may have run.
  if (isStream || (last.response?.redirected && !isIdempotent)) return false
  return shouldRetry ?? (outcome === 'refused' || (outcome === 'failed' && isIdempotent))
}

function outcomeOf(result: Result): Response {
  if (result.response) return result.response
  throw result.error
}

/** A body that nobody reads keeps its connection. */
function discard(result: Result | undefined): void {
  result?.response?.body?.cancel?.().catch(() => {})
}

/** Ends early if a signal is aborted. */
function pause(milliseconds: number, signals: readonly (AbortSignal | undefined)[]): Promise<void> {
  const stops: (() => void)[] = []
  return new Promise<void>((resolve) => {
    stops.push(after(milliseconds, resolve), ...signals.map((signal) => onShutdown(signal, resolve)))
  }).finally(() => {
    for (const stop of stops) stop()
  })
}

/** Passes on a store's outages. The limiters' decisions are only how the pacing is done. */
function storeObserver({ name: limiter, observers }: Settings): Observer | undefined {
  return (
    observers && {
      storeDown: ({ error }) => observers.tell('storeDown', { limiter, error }),
      storeUp: () => observers.tell('storeUp', { limiter }),
    }
  )
}
