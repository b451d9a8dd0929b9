export const DAY_MS = 86_400_000

const OFFSET = /GMT([+−-])(\d+):(\d+)(?::(\d+))?/

/** Converts between instants and wall-clock times. A wall-clock time is given as the instant at which UTC shows it. */
export class TimeZone {
  readonly name: string
  readonly #format: Intl.DateTimeFormat | undefined

  /** UTC without a name. Throws a RangeError for a name that Intl does not know. */
  constructor(name?: string) {
    if (name !== undefined)
      this.#format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' })
    this.name = this.#format?.resolvedOptions().timeZone ?? 'UTC'
  }

  wallClockAt(instant: number): number {
    return instant + this.#offsetAt(instant)
  }

  /** A time that the clocks show twice is the first. One that they skip is later by the skip: 02:30 becomes 03:30. */
  instantOf(wallClock: number): number {
    const byOldOffset = wallClock - this.#offsetAt(wallClock - DAY_MS)
    const offset = this.#offsetAt(byOldOffset)
    if (byOldOffset + offset === wallClock) return byOldOffset
    const byNewOffset = wallClock - offset
    return this.wallClockAt(byNewOffset) === wallClock ? byNewOffset : byOldOffset
  }

  #offsetAt(instant: number): number {
    const match = this.#format && OFFSET.exec(this.#format.format(instant))
    if (!match) return 0
    const [, sign, hours, minutes, seconds = 0] = match
    return (sign === '+' ? 1000 : -1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))
  }
}
