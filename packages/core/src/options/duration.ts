import ms from 'ms'
import { invalidOption } from '../errors.js'

/** Whole milliseconds, or text with a unit, such as `'15m'` or `'1 hour'`. */
export type Duration = number | string

/** Milliseconds, `least` or more. */
export function duration(option: string, value: unknown, least = 1): number {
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
