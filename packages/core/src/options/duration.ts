import ms from 'ms'
import { invalidOption } from '../errors.js'
import { warn } from '../warnings.js'

/** Whole milliseconds, or text with a unit, such as `'15m'` or `'1 hour'`. */
export type Duration = number | string

const warnedOptions = new Set<string>()

/** Milliseconds, `least` or more. Warns, once for each `option`, of a number that looks like seconds. */
export function duration(option: string, value: unknown, least = 1): number {
  const milliseconds = quietDuration(option, value, least)
  const message = warnedOptions.has(option) ? undefined : secondsWarning(option, value)
  if (message !== undefined) {
    warnedOptions.add(option)
    warn('SPILLWAY_SHORT_WINDOW', message)
  }
  return milliseconds
}

/** `duration` without its warning, for policies: they warn once for each limiter. */
export function quietDuration(option: string, value: unknown, least = 1): number {
  const milliseconds = typeof value === 'string' ? parse(option, value) : value
  if (Number.isSafeInteger(milliseconds) && (milliseconds as number) >= least) return (milliseconds as number) + 0
  throw invalidOption(option, value, `give whole milliseconds (${least} or more), or text such as '30s' or '1 hour'`)
}

function parse(option: string, value: string): number | undefined {
  const text = value.trim().replace(/\s+/g, ' ')
  if (/^[\d.]+$/.test(text)) {
    throw invalidOption(option, value, `it has no unit; write '${text}ms' or '${text}s', or give a number`)
  }
  if (/[\d ]M$/.test(text)) {
    throw invalidOption(option, value, "M could mean minutes or months; write 'm' for minutes, or days such as '30d'")
  }
  // 1.1 × 1000 is not quite 1100 in floating point.
  return text === '' ? undefined : Number(ms(text as ms.StringValue)?.toPrecision(15))
}

const UNITS = ['d', 'h', 'm', 's'] as const

/** The shortest text that says `milliseconds` exactly. `ms` would round 90 seconds to 2 minutes. */
export function durationText(milliseconds: number): string {
  const unit = UNITS.find((candidate) => milliseconds % ms(`1${candidate}`) === 0) ?? 'ms'
  return `${milliseconds / ms(`1${unit}`)}${unit}`
}

/** The warning for a number of milliseconds that was most likely meant as seconds. Text has a unit, so it gets none. */
export function secondsWarning(option: string, value: unknown): string | undefined {
  if (typeof value !== 'number' || value <= 0 || !looksLikeSeconds(option, value)) return undefined
  const remedy = `Write '${durationText(value * 1000)}' if you meant seconds, or '${value}ms' if you did not.`
  return `"${option}" is ${value}, which means ${value} milliseconds. ${remedy}`
}

function looksLikeSeconds(option: string, value: number): boolean {
  // A store can answer in 10 milliseconds, and any other wait of 50 or 300 is ordinary.
  if (option === 'timeout') return value < 10
  if (/(maxWait|timeout)$/.test(option)) return value <= 30 || value === 60
  // Whole minutes or days as seconds, such as 900 or 2,592,000, unless they are round as milliseconds too.
  return value < 100 || (value % 60 === 0 && value % 500 !== 0) || (value % 86_400 === 0 && value % 60_000 !== 0)
}
