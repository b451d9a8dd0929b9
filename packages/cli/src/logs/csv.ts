import { finished } from 'node:stream/promises'
import { CsvError, type Options, type Parser, parse } from 'csv-parse'
import { parse as parseAll } from 'csv-parse/sync'
import type { AnyLine } from './any-line.js'
import { LONGEST_LINE } from './bounds.js'
import { type Format, LineMistake, type Parsed, type Wanted } from './format.js'
import { cluesFrom, Header, whatIsMissing } from './named-fields.js'
import { TimeParser } from './times.js'

const CSV: Format = { name: 'CSV' }
const DELIMITERS = [',', '\t', ';', '|']
const LONGEST_HEADER = 20_000
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, trim: true, record_delimiter: '\n' }
const RUNAWAY = /^"[^"\n]*\n[^"]*[,;|\t]"/
export const STRAY_QUOTE = 'a quote is out of place or never closed. Mend or remove that line.'

export interface CsvHeader {
  readonly header: Header
  readonly delimiter: string
  /** Why the header is not enough for a replay. */
  readonly missing: string | undefined
}

/** `line` as a header, if it names any column that is looked for. */
export function csvHeader(line: string, wanted: Wanted): CsvHeader | undefined {
  if (line.length > LONGEST_HEADER || line.includes('{"')) return undefined
  const headers = DELIMITERS.filter((delimiter) => line.includes(delimiter)).flatMap((delimiter) => {
    const [names = []]: string[][] = parseAll(line, { ...LENIENT, delimiter, skip_records_with_error: true })
    const header = new Header(names, wanted)
    const { roles } = header
    if (Object.keys(roles).length === 0) return []
    // An export's message may hold the access line.
    const fields = { address: roles.message, key: roles.message, ...roles }
    return [{ header, delimiter, missing: whatIsMissing(fields, wanted, 'column', names) }]
  })
  return headers.find(({ missing }) => missing === undefined) ?? headers[0]
}

/** Splits the lines below a header into rows, and reads those. A quoted value may hold line breaks. */
export class CsvReader {
  readonly delimiter: string
  readonly header: Header
  readonly #anyLine: AnyLine
  readonly #parser: Parser
  readonly #times = new TimeParser()
  readonly #rows: string[][] = []
  /** Whether the parser met a quote that is not closed, and so can give no more rows. */
  broken = false

  constructor({ header, delimiter }: CsvHeader, anyLine: AnyLine) {
    this.header = header
    this.#anyLine = anyLine
    this.delimiter = delimiter
    this.#parser = parse({ ...LENIENT, delimiter, max_record_size: LONGEST_LINE })
    this.#parser.on('data', (row) => this.#rows.push(row))
    // `rows` gets the same error from `write` or `finished`.
    this.#parser.on('error', () => {})
  }

  /** The rows that these lines complete. No lines means the end of the file. */
  async rows(lines?: readonly string[]): Promise<string[][]> {
    try {
      if (!lines) await finished(this.#parser.end())
      else if (lines.length > 0) await this.#write(`${lines.join('\n')}\n`)
    } catch (error) {
      if (!(error instanceof CsvError)) throw error
      this.broken = true
    }
    return this.#rows.splice(0)
  }

  read(row: readonly string[]): Parsed {
    // `relax_quotes` keeps a quote that is not closed properly. With a line break after it, it has swallowed other rows.
    if (row.some((value) => value.startsWith('"') && RUNAWAY.test(value))) throw new LineMistake(STRAY_QUOTE)
    const { names } = this.header
    if (row.every((value) => value === '') || names.every((name, index) => name === row[index])) return 'ignored'
    // A separator inside a value that has no quotes has moved the columns.
    if (row.findLastIndex((value) => value !== '') >= names.length) return undefined
    return this.#anyLine.unwrap(cluesFrom(this.header.fieldsOf(row), CSV, this.#times))
  }

  #write(text: string): Promise<void> {
    return new Promise((resolve, reject) => this.#parser.write(text, (error) => (error ? reject(error) : resolve())))
  }
}
