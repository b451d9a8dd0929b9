import { DURATION_UNITS, type Meaning, meaningsOfNames, plainName, type Role } from './field-names.js'
import { type LoggedRequest, REQUEST_LINE, type Wanted } from './format.js'
import { present, quoted } from './text.js'
import type { TimeParser } from './times.js'

export interface Field {
  readonly meaning: Meaning
  readonly value: string | undefined
}

/** The best field of one record for each role. */
export type Fields = { [role in Role]?: Field }

const START = /start|begin|received|requested|arriv/
const CLOCK_ALONE = /^\d\d?:\d\d/
/** A larger number is something else, such as a `request_time` that holds a timestamp. */
const LONGEST_DURATION = 7 * 86_400_000

/** The request in a JSON object or a row. `bareUnit` is the milliseconds in a duration whose name gives no unit. */
export function requestFrom(fields: Fields, times: TimeParser, bareUnit = 0): LoggedRequest | undefined {
  const address = fields.address?.value
  const key = fields.key?.value
  if (address === undefined && key === undefined) return undefined
  const date = fields.date?.value
  const time = fields.time?.value ?? date
  if (time === undefined) return undefined
  const stamp = times.parse(date !== undefined && CLOCK_ALONE.test(time) ? `${date} ${time}` : time)
  if (stamp === undefined) return undefined

  const { duration } = fields
  const elapsed =
    duration?.value === undefined || START.test(fields.time?.meaning.name ?? '')
      ? 0
      : Number(duration.value.replace(',', '.')) * (DURATION_UNITS.get(duration.meaning.name) ?? bareUnit)
  const request = REQUEST_LINE.exec(fields.request?.value ?? '')
  return {
    stamp,
    elapsed: elapsed > 0 && elapsed < LONGEST_DURATION ? elapsed : 0,
    address,
    key,
    method: fields.method?.value ?? request?.[1],
    target: fields.target?.value ?? request?.[2],
  }
}

/** Says what a record lacks, and what to do about it. `noun` is what the format calls a field. */
export function whatIsMissing(
  fields: Fields,
  wanted: Wanted,
  noun: string,
  names: readonly string[],
): string | undefined {
  const found = `It has: ${quoted(names.join(', '))}.`
  if (!fields.time && (wanted.time !== undefined || !fields.date)) {
    return wanted.time === undefined
      ? `has no ${noun} for the time, such as time, timestamp or ts. ${found} Name one with --time.`
      : `has no ${noun} ${quoted(wanted.time)}, which --time names. ${found}`
  }
  if (wanted.key !== 'address' && !fields.key) return `has no ${noun} for --key ${quoted(wanted.key)}. ${found}`
  if (wanted.key === 'address' && !fields.address) {
    return `has no ${noun} for the client's address, such as ip or remote_addr. ${found} Name one with --key.`
  }
  return undefined
}

/** Finds the fields of rows by the names in their header. */
export class Header {
  readonly #columns = new Map<Role, { meaning: Meaning; index: number }>()

  constructor(
    readonly names: readonly string[],
    wanted: Wanted,
  ) {
    const meanings = meaningsOfNames(wanted)
    for (const [index, name] of names.entries()) {
      for (const meaning of meanings.get(plainName(name)) ?? []) {
        const best = this.#columns.get(meaning.role)
        if (!best || meaning.rank < best.meaning.rank) this.#columns.set(meaning.role, { meaning, index })
      }
    }
  }

  fieldsOf(row: readonly string[]): Fields {
    const fields: Fields = {}
    for (const { meaning, index } of this.#columns.values()) {
      fields[meaning.role] = { meaning, value: present(row[index]) }
    }
    return fields
  }
}
