import { LineMistake } from './format.js'
import { quoted } from './text.js'

const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const LONGEST_TIME = 100
const USE_ISO = 'Write times as 2026-12-26T06:28:37.120Z, or as seconds or milliseconds since 1970.'

const NUMBER = /^\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i
const GROUPED_NUMBER = /^(\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})+)([.,]\d+)?$/
const COMPACT = /^(20\d\d)(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)([.,]\d+)?(Z|[+-][\d:]+)?$/i
/** In winston's widespread `HH:mm:ss:ms`, the last part repeats the minute and the second. */
const DATE_AND_CLOCK =
  /^(.*?\d)(?:T|:|_|,?\s+(?:at\s+|@\s+)?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+)|:\d{1,4})?)?\s*(?:([ap])\.?m\.?)?\s*(.*)$/i
/** An offset may have its name after it, as Go and JavaScript print it. */
const ZONE = /^(?:Z|UTC?|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?(?:\s*[[(a-z].*)?)?$/i
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i
const DATE = /^(\d+|[a-z]+)(?:st|nd|rd|th)?([-/.\s]+)(\d+|[a-z]+)(?:st|nd|rd|th)?[-/.,\s]+(\d+)$/i

const TIME_IN_TEXT =
  /(?<![\d.])(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/. ](?:\d\d?|[a-z]{3})[-/. ]\d{4}|[a-z]{3} \d\d?,? \d{4})(?:[T:_]|,? )\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?: ?[AP]M\b)?(?: ?(?:(?:UTC|GMT)?[+-]\d\d:?\d\d|Z|UTC|GMT)\b)?/i

/** The first date and clock in a prefix or in loose text. */
export function timeIn(text: string, times: TimeParser): number | undefined {
  const match = TIME_IN_TEXT.exec(text)
  return match ? times.parse(match[0]) : undefined
}

/** Reads the times of one file, in milliseconds since the Unix epoch. A time with no zone is taken as UTC. */
export class TimeParser {
  /** Learnt from the first date that can be read only one way, such as 26/12/2026. */
  #dayFirst: boolean | undefined
  // Neighbouring lines mostly share their stamp, or at least its date.
  #lastText = ''
  #lastTime: number | undefined
  #lastDate = ''
  #lastMidnight: number | undefined

  /** Undefined if `text` is no time. Throws if it could be two. */
  parse(text: string): number | undefined {
    if (text !== this.#lastText) {
      this.#lastTime = text.length > LONGEST_TIME ? undefined : this.#read(text)
      this.#lastText = text
    }
    return this.#lastTime
  }

  #read(text: string): number | undefined {
    if (COMPACT.test(text)) return this.#dateAndClock(text.replace(COMPACT, '$1-$2-$3T$4:$5:$6$7$8'))
    if (NUMBER.test(text)) return sinceEpoch(text)
    const grouped = GROUPED_NUMBER.exec(text)
    return grouped ? sinceEpoch(grouped[1].replace(/\D/g, '') + (grouped[3] ?? '')) : this.#dateAndClock(text)
  }

  #dateAndClock(text: string): number | undefined {
    const match = DATE_AND_CLOCK.exec(text.startsWith('[') && text.endsWith(']') ? text.slice(1, -1) : text)
    if (!match) return undefined
    const [, date, hours, minutes, seconds = '0', fraction = '0', half, zoneText] = match
    const zone = ZONE.exec(zoneText)
    if (!zone || +hours > (half ? 12 : 23) || +minutes > 59 || +seconds > 60) return undefined
    if (date !== this.#lastDate) {
      this.#lastMidnight = this.#midnight(date)
      this.#lastDate = date
    }
    if (this.#lastMidnight === undefined) return undefined
    const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours
    const offset = zone[1] ? (zone[1] === '-' ? -1 : 1) * (+zone[2] * 60 + +(zone[3] ?? 0)) : 0
    return this.#lastMidnight + ((hour * 60 + +minutes - offset) * 60 + +seconds) * 1000 + +`0.${fraction}` * 1000
  }

  #midnight(date: string): number | undefined {
    const match = DATE.exec(date.replace(WEEKDAY, ''))
    if (!match) return undefined
    const [, first, separator, second, last] = match
    if (/^\d{4}$/.test(first)) return calendarDay(+first, month(second), +last)
    if (last.length !== 2 && last.length !== 4) return undefined
    const year = last.length === 2 ? 2000 + +last : +last
    if (Number.isNaN(+first)) return calendarDay(year, month(first), +second)
    if (Number.isNaN(+second) || separator.startsWith('.')) return calendarDay(year, month(second), +first)

    const dayFirst = calendarDay(year, +second, +first)
    const monthFirst = calendarDay(year, +first, +second)
    if (dayFirst === monthFirst) return dayFirst
    if (this.#dayFirst === undefined && dayFirst !== undefined && monthFirst !== undefined) {
      throw new LineMistake(`the date ${quoted(date)} is ambiguous: the day or the month could be first. ${USE_ISO}`)
    }
    this.#dayFirst ??= dayFirst !== undefined
    const midnight = this.#dayFirst ? dayFirst : monthFirst
    if (midnight !== undefined) return midnight
    throw new LineMistake(
      `the date ${quoted(date)} has its day and month in another order than earlier ones. ${USE_ISO}`,
    )
  }
}

/** The size tells the unit: seconds, milliseconds, microseconds or nanoseconds, for any time from 1973 to 2286. */
function sinceEpoch(text: string): number | undefined {
  if (/^\d(?:[.,]\d{1,8})?e/i.test(text)) {
    throw new LineMistake(`the time ${quoted(text)} was rounded, as spreadsheets do to long numbers. ${USE_ISO}`)
  }
  const value = Number(text.replace(',', '.'))
  if (value >= 1e8 && value < 1e10) return value * 1000
  for (const perMillisecond of [1, 1e3, 1e6]) {
    const time = value / perMillisecond
    if (time >= 1e11 && time < 1e13) return time
  }
  return undefined
}

/** From 1. 0 if `text` is no month. */
function month(text: string): number {
  if (!Number.isNaN(+text)) return +text
  return text.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(text.toLowerCase())) + 1
}

function calendarDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day))
  return year >= 1970 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined
}
