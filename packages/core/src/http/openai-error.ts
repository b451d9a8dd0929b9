import formatMs from 'ms'
import type { Decision } from '../limiter/decision.js'

/** OpenAI's clients would sleep through any wait that they are told, or else try again in vain. */
const LONGEST_RETRY_MS = 60_000

export const OPENAI_UNAVAILABLE: object = {
  message: 'The service is unavailable. Try again shortly.',
  type: 'server_error',
  code: 'service_unavailable',
}

export function isLongWait({ retryAfterMs }: Decision): boolean {
  return retryAfterMs > LONGEST_RETRY_MS
}

/** A denial as OpenAI's clients read it. */
export function openAiError(decision: Decision, violated: readonly string[]): object {
  const { retryAfterMs } = decision
  const type = 'rate_limit_error'
  const forNames = violated.length > 0 ? ` for ${violated.join(', ')}` : ''
  if (retryAfterMs === Number.POSITIVE_INFINITY) {
    // Under a limit of 0, a smaller request would not pass either.
    const isShut = decision.limit === 0 && decision.remaining === 0
    const message = `${isShut ? 'No allowance' : 'Request too large'}${forNames}. Waiting will not help.`
    return { message, type, code: isShut ? 'insufficient_quota' : 'request_too_large' }
  }
  const wait = formatMs(Math.ceil(retryAfterMs / 1000) * 1000, { long: true })
  const message = `Rate limit reached${forNames}. Try again in ${isLongWait(decision) ? 'about ' : ''}${wait}.`
  return { message, type, code: isLongWait(decision) ? 'insufficient_quota' : 'rate_limit_exceeded' }
}
