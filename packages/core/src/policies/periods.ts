import { LRUCache } from 'lru-cache'
import { Calendar, PERIODS, type Period } from '../algorithms/calendar.js'
import { DAY_MS, TimeZone } from '../algorithms/time-zone.js'
import { invalidOption } from '../errors.js'
import { spells } from '../options/checks.js'
import { instant } from '../options/instant.js'

const PERIOD_NAMES = Object.keys(PERIODS) as Period[]
const ADJECTIVES = new Map<string, Period>([
  ['daily', 'day'],
  ['weekly', 'week'],
  ['monthly', 'month'],
  ['yearly', 'year'],
  ['annual', 'year'],
])
const MAX_CALENDARS = 10_000
/** Intl takes these though IANA does not, and guesses: to it, BST is Bangladesh. Newer versions take offsets too. */
const NOT_IANA = /^(?!gmt|uct|[cemw]et|[ehm]st)[a-z]{2}t$|^[+−-]/
const UTC = new TimeZone()

// Only names that Intl knows are kept, which are about 600.
const zones = new Map<string, TimeZone>()
let calendars: LRUCache<string, Calendar> | undefined

type CalendarOptions = { readonly [Option in 'window' | 'timeZone' | 'anchor' | 'align']?: unknown }

/** The policy's calendar, or undefined if its window is a duration. `at` gives an option's path, for errors. */
export function calendarOf(
  policy: CalendarOptions,
  mayAlign: boolean,
  at: (option: string) => string,
): Calendar | undefined {
  const { window, timeZone, anchor } = policy
  const period = periodOf(window)
  if (period === undefined) {
    refuseAdjective(at('window'), window)
    if (timeZone === undefined && anchor === undefined) return undefined
    const option = timeZone === undefined ? 'anchor' : 'timeZone'
    const remedy = `it needs a calendar period; set "window" to 'day', 'week', 'month' or 'year', or remove it`
    throw invalidOption(at(option), policy[option], remedy)
  }
  if (!mayAlign || policy.align === false) {
    const duration = durationLike(period)
    throw invalidOption(at('window'), window, `a calendar ${period} needs 'fixed-window', aligned; or give ${duration}`)
  }
  const zone = timeZone === undefined ? UTC : zoneOf(at('timeZone'), timeZone)
  const start = anchor === undefined ? undefined : instant(at('anchor'), anchor)
  const id = `${period} ${zone.name} ${start}`
  calendars ??= new LRUCache({ max: MAX_CALENDARS })
  let calendar = calendars.get(id)
  if (calendar === undefined) {
    calendar = new Calendar(period, zone, start)
    calendars.set(id, calendar)
  }
  return calendar
}

/** The inverse of `Calendar.toJSON`. */
export function calendarFromJSON(json: string): Calendar | undefined {
  const [window, timeZone, start] = json.split(' ')
  const anchor = start === 'undefined' ? undefined : new Date(Number(start))
  return calendarOf({ window, timeZone, anchor }, true, (option) => option)
}

/** The length that stands for every period of a calendar, as in headers. */
export function nominalWindow({ period }: Calendar): number {
  return PERIODS[period].days * DAY_MS
}

/** `'1 day'` is a duration, but a month has no one length, so `'1 month'` is the period. */
function periodOf(window: unknown): Period | undefined {
  // This spares durations, such as '15m', the slower comparisons.
  if (typeof window !== 'string' || /^\d+[smhd]$/.test(window)) return undefined
  return PERIOD_NAMES.find((name) => spells(window, name)) ?? (spells(window, '1 month') ? 'month' : undefined)
}

/** The error for a bad duration would lead from `'monthly'` to `'30d'`, which does not renew with the calendar. */
function refuseAdjective(option: string, window: unknown): void {
  const period = typeof window === 'string' ? ADJECTIVES.get(window.trim().toLowerCase()) : undefined
  if (period === undefined) return
  const remedy = `write '${period}' for a 'fixed-window' that renews with the calendar, or give ${durationLike(period)}`
  throw invalidOption(option, window, remedy)
}

function durationLike(period: Period): string {
  return period === 'month' ? "days, such as '30d'" : `a duration, such as '1 ${period}'`
}

function zoneOf(option: string, value: unknown): TimeZone {
  const remedy = "give an IANA name such as 'Europe/London' or 'America/New_York', not an abbreviation or an offset"
  if (typeof value !== 'string') throw invalidOption(option, value, remedy)
  const name = value
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '_')
    .replace(/_?\/_?/g, '/')
  let zone = zones.get(name)
  if (zone !== undefined) return zone
  if (NOT_IANA.test(name)) throw invalidOption(option, value, remedy)
  try {
    zone = new TimeZone(name)
  } catch {
    throw invalidOption(option, value, remedy)
  }
  zones.set(name, zone)
  return zone
}
