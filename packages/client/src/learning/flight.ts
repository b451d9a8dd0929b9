/** A call has reached the vendor by then, however long its answer takes. */
export const JOURNEY_MS = 250

/** Estimates by unit. */
export type Costs = ReadonlyMap<string, number>

/** The sum of the estimates that were given in one unit, and how many those were. */
export interface Given {
  readonly sum: number
  readonly calls: number
}

/** What has been sent for a key so far. */
export interface Sent {
  /** By all the workers. */
  readonly calls: number
  /** By this one, for each unit. */
  readonly given: ReadonlyMap<string, Given>
}

/** One try at a call, from when it is sent until it is answered. Times are on the clock of `performance.now`. */
export interface Flight {
  readonly sentAt: number
  /** Including this one. */
  readonly sent: Sent
  /** How many were sent just before it and were still unanswered. The vendor may count those after this one. */
  readonly overlap: number
  /** The same for the other workers' calls. */
  readonly othersOverlap: number
  /** Whether it was sent to find out what is left. */
  readonly isProbe: boolean
}

/** Whether a call may go now, and how many could: it has `room` for none until `waitMs` is over, or it cannot tell. */
export type Outlook = { readonly room: number } | { readonly waitMs: number } | 'unknown'
