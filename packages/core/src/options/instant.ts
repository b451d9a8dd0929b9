import { invalidOption } from '../errors.js'

/** ISO 8601, and the spellings of it that databases print, such as `2026-01-31 09:00:00.123456+00`. */
const ISO = /^(\d{4}-\d\d-\d\d)(?:(?:T|\s+)(\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(?:(Z|UTC)|([+-]\d\d)(?::?(\d\d))?)?)?$/
const EXAMPLE = "such as '2026-01-31T09:00:00Z' or '2026-01-31T09:00:00+05:30'"
const EARLIEST = Date.parse('0000-01-01T00:00Z')
const LATEST = Date.UTC(10_000, 0)

/** Unix milliseconds, from a Date or from ISO text with an offset. */
export function instant(option: string, value: unknown): number {
  const time = isDate(value) ? value.getTime() : typeof value === 'string' ? parse(option, value) : Number.NaN
  if (time >= EARLIEST && time < LATEST) return time
  const hint = typeof value === 'number' ? '; convert Unix seconds with new Date(seconds * 1000)' : ''
  throw invalidOption(option, value, `give a valid Date, or ISO text with an offset, ${EXAMPLE}${hint}`)
}

/** `instanceof` would miss a Date of another realm, as under Jest. */
function isDate(value: unknown): value is Date {
  return Object.prototype.toString.call(value) === '[object Date]'
}

function parse(option: string, value: string): number {
  const match = ISO.exec(value.trim().toUpperCase())
  if (match === null) return Number.NaN
  const [, date, time, utc, hours, minutes = '00'] = match
  if (!utc && !hours) throw invalidOption(option, value, `it has no offset; give a time and an offset, ${EXAMPLE}`)
  // Date would read 30 February as a day in March.
  if (new Date(date).getUTCDate() !== Number(date.slice(-2))) {
    throw invalidOption(option, value, 'there is no such date; give the year, the month and the day, in that order')
  }
  return Date.parse(`${date}T${time.replace(',', '.')}${utc ? 'Z' : `${hours}:${minutes}`}`)
}
