import { awsParser } from './aws.js'
import { combinedParser } from './combined.js'
import { type CsvHeader, csvHeader } from './csv.js'
import type { LineParser, Parsed, Wanted } from './format.js'
import { haproxyParser } from './haproxy.js'
import { explainJson, jsonParser } from './json-lines.js'
import { quoted } from './text.js'
import { w3cParser } from './w3c.js'

/** How far down a title may push the header of a CSV file, in lines that are not blank. */
const LINES_TO_HEADER = 50
const LOOKED_FOR =
  'Looked for a time and a client in: a common or combined log, JSON lines, HAProxy, AWS ALB, W3C (CloudFront, IIS), and CSV or TSV with a header.'
const MORGAN_WITHOUT_TIME = /[A-Z]{3} \/\S* .* ms\b/

/** Tries every format on each line of a file until one reads a request. That format then reads the rest. */
export class Recogniser {
  /** Set once a line was the header of a CSV file. `parse` is then of no more use. */
  csv: CsvHeader | undefined
  readonly #wanted: Wanted
  readonly #candidates: readonly LineParser[]
  #parser: LineParser | undefined
  #tried = 0
  #firstLine: string | undefined
  #hint: string | undefined

  constructor(wanted: Wanted) {
    this.#wanted = wanted
    // JSON is first, because one of its values may hold a line of another format.
    this.#candidates = [jsonParser, combinedParser, haproxyParser, awsParser, w3cParser].map((create) => create(wanted))
  }

  parse(line: string, number: number): Parsed {
    if (this.#parser) return this.#parser(line)
    for (const parser of this.#candidates) {
      const parsed = parser(line)
      if (typeof parsed === 'object') this.#parser = parser
      if (parsed) return parsed
    }
    if (++this.#tried > LINES_TO_HEADER) return undefined
    const csv = csvHeader(line, this.#wanted)
    if (csv && !csv.missing) {
      this.csv = csv
      return 'ignored'
    }
    this.#firstLine ??= `Line ${number} is ${quoted(line)}.`
    const hint = csv?.missing ?? explainJson(line, this.#wanted) ?? explainOther(line)
    if (hint) this.#hint ??= `Line ${number} ${hint}`
    return undefined
  }

  /** Why no line was a request. */
  explain(): string {
    return `${this.#hint ?? this.#firstLine ?? 'No line names a client.'}\n${LOOKED_FOR}`
  }
}

function explainOther(line: string): string | undefined {
  if (/^\[\s*(?:\{|$)/.test(line)) return "starts a JSON array. Put one object on each line, as jq -c '.[]' does."
  return MORGAN_WITHOUT_TIME.test(line.slice(0, 2000))
    ? `has no time, as in morgan's dev, short and tiny formats. Log with morgan('combined').`
    : undefined
}
