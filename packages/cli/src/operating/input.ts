// Names, numbers and durations as an operator types them.
import { duration } from '@spillway/core/internal'
import { wholeNumber } from '../candidates/policy-text.js'
import { Mistake } from '../mistake.js'

const MOST_NAMES_LISTED = 50

/** The name that was meant, in whatever letter case it was typed. */
export function nameAmong(what: string, typed: string, known: readonly string[]): string {
  if (known.includes(typed)) return typed
  const names = [...new Set(known)]
  const alike = names.filter((name) => name.toLowerCase() === typed.trim().toLowerCase())
  if (alike.length === 1) return alike[0]
  const listed = names.slice(0, MOST_NAMES_LISTED).join(', ') + (names.length > MOST_NAMES_LISTED ? ', …' : '')
  throw new Mistake(`There is no ${what} "${typed}". Use one of: ${listed}.`)
}

export function readCount(what: string, typed: string, least: number): number {
  const count = wholeNumber(typed.normalize('NFKC').trim())
  if (count !== undefined && Number.isSafeInteger(count) && count >= least) return count
  throw new Mistake(`${what} cannot be "${typed}": give a whole number of ${least} or more, such as 500 or 1,000.`)
}

/** A grant's units, which are negative to take some back. */
export function readUnits(typed: string): number {
  const [, sign, digits] = /^([-−–+]?)(.*)$/s.exec(typed.normalize('NFKC').trim()) as RegExpExecArray
  const count = wholeNumber(digits)
  if (count && Number.isSafeInteger(count)) return sign === '' || sign === '+' ? count : -count
  throw new Mistake(`The units cannot be "${typed}": give a whole number such as 1,000, or -1,000 to take them back.`)
}

/** Text with a unit, which the limiter takes. */
export function readDuration(what: string, typed: string): string {
  const text = typed.normalize('NFKC')
  try {
    duration(what, text)
    return text
  } catch (error) {
    const remedy = /M could mean.*/.exec((error as Error).message)?.[0]
    throw new Mistake(
      `${what} cannot be "${typed}": ${remedy ?? 'give a length with its unit, such as 90s, 2h or 7d.'}`,
    )
  }
}
