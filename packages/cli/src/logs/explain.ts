import { csvHeader } from './csv.js'
import type { Clues, Wanted } from './format.js'
import { FieldFinder, namesIn } from './json-fields.js'
import { type Header, whatIsMissing } from './named-fields.js'
import { jsonIn, pairsIn } from './records.js'
import type { Line } from './request-ids.js'
import { quoted } from './text.js'
import { TimeParser } from './times.js'

const LOOKED_FOR =
  'Looked for a time and a client in: a common or combined log, JSON, name=value pairs, Envoy, HAProxy, AWS ALB, W3C (CloudFront, IIS), and CSV or TSV with a header.'
const CLOCK = /^\W{0,3}\d\d:\d\d:\d\d/
const LOG_DATES =
  "Give the logger's own JSON, or print whole dates, as pino-pretty's translateTime: 'SYS:standard' does."

/** A line that gave no request, and what it did give. */
export interface Suspect {
  readonly line: Line
  readonly clues: Clues | undefined
}

/** Why a file has no requests, from the lines that came closest. */
export function explain(suspects: readonly Suspect[], wanted: Wanted): string {
  const closest = suspects.toSorted((one, other) => (other.clues?.grade ?? 0) - (one.clues?.grade ?? 0))
  for (const suspect of closest) {
    const lack = whatItLacks(suspect, wanted)
    if (lack) return `Line ${suspect.line.number} ${lack}\n${LOOKED_FOR}`
  }
  const { number, text } = closest[0].line
  return `Line ${number} is ${quoted(text)}.\n${LOOKED_FOR}`
}

export function explainRows({ roles, names }: Header, [first]: readonly Suspect[], wanted: Wanted): string {
  const missing = whatIsMissing(roles, wanted, 'column', names)
  if (missing) return `Its messages hold no access lines, and its header ${missing}`
  const row = first ? `Line ${first.line.number} is ${quoted(first.line.text)}.` : ''
  return `${row}\nLooked for rows as wide as the header, with a client and a time such as 2026-12-26T06:28:37Z or 1798266517.`
}

function whatItLacks({ line: { text }, clues }: Suspect, wanted: Wanted): string | undefined {
  if (/^\[?\s*\{?$/.test(text))
    return 'starts a JSON document, or an object printed over several lines. Remove the text around a document, or log one line for each request.'
  if (clues && clues.stamp === undefined && CLOCK.test(text)) return `has a clock but no date. ${LOG_DATES}`
  if (clues?.target !== undefined && clues.layout !== undefined && wanted.time === undefined) {
    const advice = "Log with morgan('combined'), or another format that has one."
    if (clues.stamp === undefined) return `has no time, as in morgan's dev, short and tiny formats. ${advice}`
    return `has no single address for the client: ${quoted(text)}. ${advice}`
  }
  const record = jsonIn(text) ?? pairsIn(text)
  if (!record) return csvHeader(text, wanted)?.missing
  const finder = new FieldFinder(wanted)
  const wrapped = jsonIn(finder.fieldsOf(record.values).message?.value ?? '')
  const { values } = wrapped ?? record
  const fields = finder.fieldsOf(values)
  const time = (fields.time ?? fields.date)?.value
  if (time !== undefined && new TimeParser().parse(time) === undefined) return `has ${quoted(time)} for its time.`
  if (clues?.stamp !== undefined) fields.time ??= { meaning: { role: 'time', rank: 0, name: 'time' }, value: '' }
  return whatIsMissing(fields, wanted, 'field', namesIn(values))
}
