import type { Policy } from '@spillway/core'

/** A limit to try. */
export interface Candidate {
  readonly name: string
  /** As the user wrote them. */
  readonly policies: readonly Policy[]
}

/** What a candidate would have done to a log. */
export interface ReplayResult {
  readonly candidate: Candidate
  /** Includes `delayed`. */
  readonly admitted: number
  readonly delayed: number
  readonly denied: number
  readonly clientsDenied: number
  /** The most denied clients, most first. */
  readonly top: readonly { readonly key: string; readonly requests: number; readonly denied: number }[]
  /** When each denied request started, in order. */
  readonly denialTimes: Float64Array
}
