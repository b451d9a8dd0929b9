import type { Calendar } from './calendar.js'

/** The numbers of a policy. Times are whole milliseconds. */
export interface Terms {
  readonly limit: number
  readonly window: number
  /** The most that one key can hold: `burst` for a bucket, else `limit`. */
  readonly capacity: number
  readonly maxWait: number
  readonly align: boolean
  /** Set if the window is a calendar period. `window` is then its most days, at 24 hours each. */
  readonly calendar: Calendar | undefined
  /** How long a slot lasts unless it is renewed; 0 for an algorithm that holds nothing. */
  readonly lease: number
}

/** One key's usage under one policy. */
export interface State<Detail = unknown> {
  /**
   * The state's own clock, whose zero the algorithm chooses. The store moves it forward by the time that has passed
   * and never back, so a wall clock that steps back counts as no time at all.
   */
  time: number
  used: number
  /** Whatever else the algorithm keeps. Stores do not copy it, so only a method whose result is stored may change its inside. */
  detail: Detail
}

/** A state as a charge left it, by which a refund tells how much of that charge still counts. */
export interface Receipt {
  /** Tells one life of a key's usage from the next. */
  readonly generation: number
  readonly time: number
  readonly used: number
}

/** Units that were admitted `agoMs` ago without the store, and that count for another `lifeMs`. */
export interface LateCharge {
  readonly units: number
  readonly agoMs: number
  readonly lifeMs: number
}

/** What a store's answer tells of a state whose detail it leaves out. */
export interface Summary {
  readonly time: number
  readonly used: number
  readonly resetMs: number
  readonly refillMs: number
}

/** Arithmetic on a state: no clock and no I/O. */
export interface Algorithm<Detail = unknown> {
  /** Whether usage drains at a steady rate, so that it can delay calls and warm up. */
  readonly isBucket?: boolean
  /** Whether calls go on one by one at a constant rate, never in a burst. Each has its own time, which no refund frees. */
  readonly spacesCalls?: boolean
  /** Whether a call holds a slot until it is released. */
  readonly takesSlots?: boolean
  /** Where windows have edges: what is left of the current one just after a charge, given `resetMs` at that moment. */
  windowLeftMs?(terms: Terms, resetMs: number): number
  /** Where a charge only adds to `used`, so that units can be charged ahead: how much one unit adds. */
  unitSize?(terms: Terms): number
  /** Sets up the state of a key that has no usage. `time` and `used` are 0 already. */
  begin?(state: State<Detail>, terms: Terms, now: number): void
  /** Forgets what aged out during `elapsed`. `state.time` has moved already. */
  advance(state: State<Detail>, terms: Terms, elapsed: number): void
  /** The wall clock has stepped back by `stepMs`, to `now`. */
  steppedBack?(state: State<Detail>, terms: Terms, now: number, stepMs: number): void
  /** Carries usage over to other terms. Returns whether the state must be stored for the change to hold. */
  carryOver?(state: State<Detail>, from: Terms, to: Terms): boolean
  /** The least wait after which `cost`, from 1 to the capacity or to `remaining`, is admitted; 0 if it is now. */
  waitMs(state: State<Detail>, terms: Terms, cost: number): number
  /** How long an admitted call is held. Asked before it is charged. */
  delayMs?(state: State<Detail>, terms: Terms, cost: number): number
  /** `slotId` names the call, for an algorithm that holds. */
  charge(state: State<Detail>, terms: Terms, cost: number, slotId: string): void
  /**
   * Takes back up to `cost` of a charge made in this life of the state, and nothing that others were charged.
   * `movedDown` says that the key has moved to a smaller capacity since.
   */
  refund?(state: State<Detail>, terms: Terms, cost: number, receipt: Receipt, movedDown: boolean): void
  /** Adds charges, the oldest first, as nearly as it can as if each had been made in its time. Slots have none. */
  chargeLate?(state: State<Detail>, terms: Terms, charges: readonly LateCharge[]): void
  /** Where the detail is too large for an answer: brings a copy of the state in line with one that charged `cost`. */
  resume?(state: State<Detail>, terms: Terms, heard: Summary, cost: number, slotId: string): void
  /** Adds units to the allowance, for the rest of this life of the state. Negative units take back only what was added. */
  grant?(state: State<Detail>, units: number): void
  granted?(state: State<Detail>): number
  /** Starts the slot's lease afresh. Returns false if the slot is gone. */
  renew?(state: State<Detail>, terms: Terms, slotId: string): boolean
  release?(state: State<Detail>, slotId: string): void
  /** Whole units charged, rounded up, where that differs from `state.used`. */
  usedUnits?(state: State<Detail>, terms: Terms): number
  /** Whole units left; negative for a key in debt. */
  remaining(state: State<Detail>, terms: Terms): number
  /** The time until `remaining` has risen to `units`, or 0 if it never will, where that differs from `waitMs`. */
  refillMs?(state: State<Detail>, terms: Terms, units: number): number
  /** The time until the key is as good as new under these terms, where that differs from `lifeMs`. */
  resetMs?(state: State<Detail>, terms: Terms): number
  /** The time until nothing is left of the state, so that it can be dropped. */
  lifeMs(state: State<Detail>, terms: Terms): number
  /** Rebuilds a detail from what its `toJSON` gave. A detail that is plain data needs neither. */
  fromJSON?(json: unknown): unknown
}
