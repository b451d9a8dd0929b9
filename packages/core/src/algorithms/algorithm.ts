/** The numbers of a policy. Times are whole milliseconds. */
export interface Terms {
  readonly limit: number
  readonly window: number
  /** The most that one key can hold: `burst` for a bucket, else `limit`. */
  readonly capacity: number
  readonly maxWait: number
  readonly align: boolean
}

/** One key's usage under one policy. */
export interface State<Detail = unknown> {
  /**
   * The state's own clock, whose zero the algorithm chooses. The store moves it forward by the time that has passed
   * and never back, so a wall clock that steps back counts as no time at all.
   */
  time: number
  used: number
  /** Whatever else the algorithm keeps. Stores do not copy it, so only a method that charges may change its inside. */
  detail: Detail
}

/** Arithmetic on a state: no clock and no I/O. */
export interface Algorithm<Detail = unknown> {
  /** Sets up the state of a key that has no usage. `time` and `used` are 0 already. */
  begin?(state: State<Detail>, terms: Terms, now: number): void
  /** Forgets what aged out during `elapsed`. `state.time` has moved already. */
  advance(state: State<Detail>, terms: Terms, elapsed: number): void
  /** The wall clock has stepped back to `now`. */
  steppedBack?(state: State<Detail>, terms: Terms, now: number): void
  /** Carries usage over to other terms. Returns whether the state must be stored for the change to hold. */
  carryOver?(state: State<Detail>, from: Terms, to: Terms): boolean
  /** The least wait after which `cost`, from 1 to the capacity, is admitted; 0 if it is now. */
  waitMs(state: State<Detail>, terms: Terms, cost: number): number
  /** How long an admitted call is held. Asked before it is charged. */
  delayMs?(state: State<Detail>, terms: Terms, cost: number): number
  charge(state: State<Detail>, terms: Terms, cost: number): void
  /** Whole units left; negative for a key in debt. */
  remaining(state: State<Detail>, terms: Terms): number
  /** The time until the key is as good as new under these terms, where that differs from `lifeMs`. */
  resetMs?(state: State<Detail>, terms: Terms): number
  /** The time until nothing is left of the state, so that it can be dropped. */
  lifeMs(state: State<Detail>, terms: Terms): number
}
