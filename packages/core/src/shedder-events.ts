// Not in overload/, which limiter/ cannot import: one `Observer` hears both limiters and shedders.

export interface WaitedEvent {
  /** The shedder's name. */
  readonly limiter: string
  readonly priority: number
  readonly waitedMs: number
}

export interface ShedEvent extends WaitedEvent {
  readonly reason: 'overload' | 'shutdown' | 'circuit-open'
  /** Whether a dry run started the work all the same. */
  readonly dryRun: boolean
}

export interface ConcurrencyEvent {
  /** The shedder's name. */
  readonly limiter: string
  /** How many may be at work, on the routes that are limited. `Infinity` while there is no limit. */
  readonly concurrency: number
}

export interface RouteEvent {
  /** The shedder's name. */
  readonly limiter: string
  readonly route: string
  readonly limited: boolean
}

/** The shedder's half of an `Observer`. */
export interface ShedderObserver {
  /** A shedder has turned work away. */
  workShed?(event: ShedEvent): unknown
  /** A shedder has admitted work that had to wait. */
  workWaited?(event: WaitedEvent): unknown
  /** A shedder has been made, or has changed its limit. */
  concurrencyChanged?(event: ConcurrencyEvent): unknown
  /** A shedder has begun to limit a route, or has stopped. */
  routeChanged?(event: RouteEvent): unknown
}
