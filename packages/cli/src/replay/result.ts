import type { Policy } from '@spillway/core'

/** A limit to try. */
export interface Candidate {
  readonly name: string
  /** As the user wrote them. */
  readonly policies: readonly Policy[]
}

export interface DeniedClient {
  readonly key: string
  readonly requests: number
  readonly denied: number
}

/** What a candidate would have done to a log. */
export interface ReplayResult {
  readonly candidate: Candidate
  /** Includes `delayed`. */
  readonly admitted: number
  readonly delayed: number
  readonly clientsDelayed: number
  /** Of the delayed requests, in whole milliseconds. Both are 0 if there are none. */
  readonly meanDelayMs: number
  readonly longestDelayMs: number
  readonly denied: number
  readonly clientsDenied: number
  /** Up to `most` of the denied clients, the most denied first. */
  readonly mostDenied: (most: number) => Iterable<DeniedClient>
  /** When each denied request started, in order. */
  readonly denialTimes: Float64Array
}

/** Whom a candidate would have denied. */
export type Denials = Pick<ReplayResult, 'candidate' | 'denied' | 'clientsDenied' | 'mostDenied'>
