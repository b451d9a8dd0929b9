// What a header's text may say. Each reader gives undefined for a value that makes no sense.

/** No limit lasts longer than a year. */
const LONGEST_MS = 400 * 86_400_000
const NUMBER = /^\d{1,15}(\.\d{1,20})?$/
const GO_DURATION = /^(?=\d)(?:([\d.]+)d)?(?:([\d.]+)h)?(?:([\d.]+)m(?!s))?(?:([\d.]+)s)?(?:([\d.]+)ms)?$/
const GO_UNITS_MS = [86_400_000, 3_600_000, 60_000, 1000, 1]
const DATE = /^\d{4}-\d\d-\d\dT|^[a-z]{3,9},? .*\d\d:\d\d:\d\d/i
/** A number of seconds past this is a time since 1970, and one a thousand times as large is in milliseconds. */
const EPOCH_SECONDS = 1e9

/** A time from now. */
export interface Delay {
  readonly ms: number
  /** How far rounding may have put it off. */
  readonly roundingMs: number
}

/** A header that came twice has a comma in it, and so has the `100, 100;w=60` of early drafts. */
export function countOf(text: string | null | undefined): number | undefined {
  const first = text?.split(/[,;]/, 1)[0].trim() ?? ''
  return NUMBER.test(first) ? Number(first) : undefined
}

/** Seconds, a time since 1970, a duration such as `6m0s`, or a date. `now` is the vendor's time. */
export function delayOf(text: string | null | undefined, now: number): Delay | undefined {
  const written = text?.trim().slice(0, 64) ?? ''
  const number = DATE.test(written) ? undefined : countOf(written)
  if (number !== undefined) {
    const unitMs = number >= EPOCH_SECONDS * 1000 ? 1 : 1000
    return sensible(number * unitMs - (number >= EPOCH_SECONDS ? now : 0), Number.isInteger(number) ? unitMs : 1)
  }
  if (DATE.test(written)) return sensible(Date.parse(written) - now, written.includes('.') ? 1 : 1000)
  const amounts = GO_DURATION.exec(written)?.slice(1)
  const ms = amounts?.reduce((sum, amount = '0', index) => sum + Number(amount) * GO_UNITS_MS[index], 0)
  return ms === undefined ? undefined : sensible(ms, ms % 1000 === 0 ? 1000 : 1)
}

export function sensible(ms: number, roundingMs: number): Delay | undefined {
  // Rounding and the journey can put a time a little in the past.
  return ms > -5000 && ms <= LONGEST_MS ? { ms: Math.max(0, ms), roundingMs } : undefined
}

/** The vendor's time: this machine's, unless `Date` shows that to be off. `Date` is rounded down, and took a while to come. */
export function vendorTime(headers: Headers, latencyMs: number): number {
  const now = Date.now()
  const text = headers.get('date') ?? ''
  const date = DATE.test(text) ? Date.parse(text) : Number.NaN
  if (Number.isNaN(date)) return now
  return now >= date && now <= date + 1000 + latencyMs + 50 ? now : date
}

/** A stored response tells what was left for an earlier call, perhaps someone else's. A proxy may count its own wait as `Age`. */
export function isFromCache(headers: Headers, latencyMs: number): boolean {
  return (countOf(headers.get('age')) ?? 0) * 1000 > latencyMs + 1000
}
