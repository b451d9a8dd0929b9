import { type Reading, readingsOf, retryAfterOf } from './dialects.js'
import { isFromCache, vendorTime } from './values.js'

/** What a response says about the vendor's limits. */
export interface Answer {
  readonly outcome: 'answered' | 'refused' | 'failed'
  readonly readings: readonly Reading[]
  readonly retryAfterMs: number | undefined
  /** The vendor's own advice, if it gives any. */
  readonly shouldRetry: boolean | undefined
}

export const LOST_CONNECTION: Answer = {
  outcome: 'failed',
  readings: [],
  retryAfterMs: undefined,
  shouldRetry: undefined,
}

export function answerOf({ status, headers }: Response, latencyMs: number): Answer {
  const now = vendorTime(headers, latencyMs)
  const readings = isFromCache(headers, latencyMs) ? [] : readingsOf(headers, now)
  const retryAfterMs = status >= 400 ? retryAfterOf(headers, now) : undefined
  // GitHub refuses with 403 too.
  const isSpent = status === 403 && (retryAfterMs !== undefined || readings.some(({ remaining }) => remaining === 0))
  const advice = status >= 400 ? headers.get('x-should-retry')?.trim().toLowerCase() : undefined
  return {
    outcome: status === 429 || isSpent ? 'refused' : status >= 500 ? 'failed' : 'answered',
    readings,
    retryAfterMs,
    shouldRetry: advice === 'true' ? true : advice === 'false' ? false : undefined,
  }
}
