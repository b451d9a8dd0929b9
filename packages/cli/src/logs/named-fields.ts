import { DURATION_UNITS, type Meaning, meaningFinder, type Role } from './field-names.js'
import { type Clues, type Format, Grade, REQUEST_LINE, type Wanted } from './format.js'
import { present, quoted } from './text.js'
import type { TimeParser } from './times.js'

export interface Field {
  readonly meaning: Meaning
  readonly value: string | undefined
}

/** The best field of one record for each role. */
export type Fields = { [role in Role]?: Field }

const START = /start|begin|received|request|arriv/
const CLOCK_ALONE = /^\d\d?:\d\d/
/** A larger number is something else, such as a `request_time` that holds a timestamp. */
const LONGEST_DURATION = 7 * 86_400_000
const TROUBLE = /^(?:warn|err|fatal|crit|[456]0$)/i
/** In a logger's message with no route, these may be the address that the server listens on. */
const VAGUE_ADDRESS = /^(?:address|addr|remote|client|key)$/
const LONGEST_LIST_OF_NAMES = 600

/** Takes a field if it is the best so far for its role. */
export function offer(fields: Fields, meaning: Meaning, value: string | undefined): void {
  const best = fields[meaning.role]
  if (best && best.meaning.rank <= meaning.rank) return
  if (!meaning.fits || (value !== undefined && meaning.fits(value))) fields[meaning.role] = { meaning, value }
}

/** What a record or a row says. `bareUnit` is the milliseconds in a duration that gives no unit. */
export function cluesFrom(fields: Fields, format: Format, times: TimeParser, bareUnit = 0): Clues {
  const { date, time, level, message, id, pid, host } = fields
  const day = date?.value
  const clock = time?.value ?? day
  const request = REQUEST_LINE.exec(fields.request?.value ?? '')
  const hasRoute = (fields.method ?? fields.target ?? fields.request) !== undefined
  const isTrouble = TROUBLE.test(level?.value ?? '')
  // An error's message may give the status too, beside the request's own line.
  const isEnd = (fields.duration ?? (isTrouble ? undefined : fields.status)) !== undefined
  const hasOutcome = (fields.duration ?? (isTrouble && fields.stack ? undefined : fields.status)) !== undefined
  const isFromLogger = (level ?? message) !== undefined
  const grade = !hasRoute ? Grade.Mention : hasOutcome ? Grade.Access : isTrouble ? Grade.Mention : Grade.Route
  const isVague = level && !hasRoute && VAGUE_ADDRESS.test(fields.address?.meaning.name ?? '')
  return {
    format,
    grade: isFromLogger ? grade : Grade.Access,
    stamp: clock === undefined ? undefined : times.parse(day && CLOCK_ALONE.test(clock) ? `${day} ${clock}` : clock),
    elapsed: START.test(time?.meaning.name ?? '') ? 0 : durationOf(fields.duration, bareUnit),
    address: isVague ? undefined : fields.address?.value,
    key: fields.key?.value,
    method: fields.method?.value ?? request?.[1],
    target: fields.target?.value ?? request?.[2],
    shape: `${hasRoute ? 'r' : ''}${fields.status ? 's' : ''}${fields.duration ? 'd' : ''}`,
    id: id?.value && `${id.value} ${pid?.value} ${host?.value}`,
    status: fields.status?.value,
    isTrouble,
    isEnd,
    message: message?.value,
  }
}

function durationOf(field: Field | undefined, bareUnit: number): number {
  if (field?.value === undefined) return 0
  const { value, meaning } = field
  const ownUnit = value.endsWith('ms') ? 1 : value.endsWith('s') ? 1000 : undefined
  // CloudFront's and Azure's is in seconds, with decimals. IIS's is in whole milliseconds.
  const isSeconds = meaning.name === 'timetaken' && /[.,]/.test(value)
  const unit = ownUnit ?? DURATION_UNITS.get(meaning.name) ?? (isSeconds ? 1000 : bareUnit)
  const duration = Number.parseFloat(value.replace(',', '.')) * unit
  return duration < LONGEST_DURATION ? duration : 0
}

/** Says what a record lacks, and what to do about it. `noun` is what the format calls a field. */
export function whatIsMissing(
  fields: Fields,
  wanted: Wanted,
  noun: string,
  names: readonly string[],
): string | undefined {
  const found = `It has: ${quoted(names.join(', '), LONGEST_LIST_OF_NAMES)}.`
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
  readonly #columns: readonly { meaning: Meaning; index: number }[]
  /** A field for each role that a column may have. */
  readonly roles: Fields = {}

  constructor(
    readonly names: readonly string[],
    wanted: Wanted,
  ) {
    const meaningsOf = meaningFinder(wanted)
    this.#columns = names.flatMap((name, index) =>
      meaningsOf(name.slice(0, 200)).map((meaning) => ({ meaning, index })),
    )
    for (const { meaning } of this.#columns) this.roles[meaning.role] = { meaning, value: undefined }
  }

  fieldsOf(row: readonly string[]): Fields {
    const fields: Fields = {}
    for (const { meaning, index } of this.#columns) offer(fields, meaning, present(row[index]))
    return fields
  }
}
