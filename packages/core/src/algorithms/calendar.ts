import { DAY_MS, type TimeZone } from './time-zone.js'

/** How far each period moves the date, and the most days that it has. */
export const PERIODS = {
  day: { months: 0, days: 1 },
  week: { months: 0, days: 7 },
  month: { months: 1, days: 31 },
  year: { months: 12, days: 366 },
} as const

export type Period = keyof typeof PERIODS

/** Midnight on a Monday that is also 1 January, so that every kind of period starts at it. */
const DEFAULT_ORIGIN = Date.UTC(2024, 0, 1)
const MEAN_MONTH_MS = (365.2425 / 12) * DAY_MS

/** Divides time into days, weeks, months or years. Periods are numbered from the one that starts at the anchor. */
export class Calendar {
  readonly period: Period
  readonly #zone: TimeZone
  readonly #anchor: number | undefined
  /** The wall-clock time at which period 0 starts. */
  readonly #origin: number
  // The period that was last asked for, since a time zone takes microseconds to answer.
  #index = 0
  #start = 0
  #end = 0
  #edges: readonly number[] | undefined

  constructor(period: Period, zone: TimeZone, anchor: number | undefined) {
    this.period = period
    this.#zone = zone
    this.#anchor = anchor
    this.#origin = anchor === undefined ? DEFAULT_ORIGIN : zone.wallClockAt(anchor)
  }

  /** When the period that holds `now` ends. */
  endAt(now: number): number {
    this.#moveTo(now)
    return this.#end
  }

  /** The four edges of the period that holds `now` and of its two neighbours, in order. */
  edgesAround(now: number): readonly number[] {
    this.#moveTo(now)
    this.#edges ??= [this.#startOf(this.#index - 1), this.#start, this.#end, this.#startOf(this.#index + 2)]
    return this.#edges
  }

  /** Customers' own plans are told apart by their JSON. */
  toJSON(): string {
    return `${this.period} ${this.#zone.name} ${this.#anchor}`
  }

  #moveTo(now: number): void {
    if (now >= this.#start && now < this.#end) return
    const { months, days } = PERIODS[this.period]
    let index = Math.floor((now - this.#origin) / (months * MEAN_MONTH_MS || days * DAY_MS))
    let start = this.#startOf(index)
    while (start > now) start = this.#startOf(--index)
    let end = this.#startOf(index + 1)
    while (end <= now) {
      start = end
      end = this.#startOf(++index + 1)
    }
    this.#index = index
    this.#start = start
    this.#end = end
    this.#edges = undefined
  }

  #startOf(index: number): number {
    // The anchor may be the second of two instants that have its wall-clock time.
    if (index === 0 && this.#anchor !== undefined) return this.#anchor
    const { months, days } = PERIODS[this.period]
    return this.#zone.instantOf(
      months > 0 ? addMonths(this.#origin, index * months) : this.#origin + index * days * DAY_MS,
    )
  }
}

/** A day that the month lacks becomes its last. */
function addMonths(time: number, months: number): number {
  const date = new Date(time)
  const day = date.getUTCDate()
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0)
  return date.setUTCDate(Math.min(day, date.getUTCDate()))
}
