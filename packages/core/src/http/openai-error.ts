import formatMs from 'ms'
import type { Decision } from '../limiter/decision.js'

/** OpenAI's clients would sleep through any wait that they are told, or else try again in vain. */
const LONGEST_RETRY_MS = 60_000

export function isLongWait({ retryAfterMs }: Decision): boolean {
  return retryAfterMs > LONGEST_RETRY_MS
}

/** A denial as OpenAI's clients read it. */
export function openAiError(decision: Decision, violated: readonly string[]): object {
  const { retryAfterMs } = decision
  const type = 'rate_limit_error'
  const names = violated.join(', ')
  if (retryAfterMs === Number.POSITIVE_INFINITY) {
    return { message: `Request too large for ${names}. Waiting will not help.`, type, code: 'request_too_large' }
  }
  const wait = formatMs(Math.ceil(retryAfterMs / 1000) * 1000, { long: true })
  const message = `Rate limit reached for ${names}. Try again in ${isLongWait(decision) ? 'about ' : ''}${wait}.`
  return { message, type, code: isLongWait(decision) ? 'insufficient_quota' : 'rate_limit_exceeded' }
}
