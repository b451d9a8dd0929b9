import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { AnyLine } from './any-line.js'
import { LINES_TO_RECOGNISE } from './bounds.js'
import { chooseRequests } from './choose.js'
import { CsvReader, csvHeader, STRAY_QUOTE } from './csv.js'
import { explain, explainRows, type Suspect } from './explain.js'
import { type Clues, Grade, isRequest, LineMistake, type Parsed } from './format.js'
import { kindOf, nameOfKind } from './kind.js'
import { nameOf } from './lines.js'
import type { LogBuilder } from './log-builder.js'
import { type Line, RequestIds } from './request-ids.js'
import { Lines, Tally } from './tally.js'
import { detached } from './text.js'

/** How far down a title may push the header of a CSV file, in lines that are not blank. */
const LINES_TO_HEADER = 50
const MOST_KINDS = 200
/** A service's replicas differ by their number. */
const COMPOSE_PREFIX = /^([\w.-]{1,100})[-_]\d+ +\| /

/** Takes the lines of one file to the log. */
export class FileReader {
  readonly #name: string
  readonly #log: LogBuilder
  readonly #anyLine: AnyLine
  readonly #ids = new RequestIds((clues, line) => this.#count({ ...clues, shape: 'id', isTrouble: false }, line))
  readonly #tallies = new Map<string, Tally>()
  readonly #skipped = new Lines()
  readonly #incomplete = new Lines()
  readonly #routes = new Lines()
  readonly #suspects: Suspect[] = []
  #csv: CsvReader | undefined
  /** The number of the line that is being read. */
  #number = 0
  #linesGiven = 0
  #linesTried = 0
  #unjudged: string | undefined

  constructor(file: string, log: LogBuilder) {
    this.#name = nameOf(file)
    this.#log = log
    this.#anyLine = new AnyLine(log.wanted)
  }

  async read(batches: AsyncIterable<string[]>): Promise<void> {
    try {
      for await (const lines of batches) {
        this.#log.countLines(lines.length)
        this.#linesGiven += lines.length
        const rest = this.#csv ? lines : this.#readLines(lines)
        if (this.#csv) await this.#readRows(this.#csv, rest)
      }
      if (this.#csv) await this.#readRows(this.#csv, undefined)
    } catch (error) {
      if (!(error instanceof LineMistake)) throw error
      throw new Mistake(`${this.#name}, line ${this.#number}: ${error.message}`)
    }
    this.#ids.flush()
    const tallies = [...this.#tallies.values()]
    // An empty file is no mistake, since log rotation leaves them.
    if (tallies.length === 0 && this.#skipped.count > 0) throw this.#noLog('')
    if (tallies.length === 0) return
    const chosen = chooseRequests(this.#name, tallies, {
      skipped: this.#skipped,
      incomplete: this.#incomplete,
      routes: this.#routes,
    })
    const others = tallies.filter((tally) => !chosen.includes(tally)).map(({ lines }) => lines)
    this.#log.take(this.#name, chosen, [this.#skipped, ...others])
  }

  /** Stops at the header of a CSV file, and returns the lines below it. */
  #readLines(lines: readonly string[]): readonly string[] {
    for (let index = 0; index < lines.length; index++) {
      this.#number++
      // This also drops a byte-order mark.
      const text = lines[index].trim()
      if (text === '') continue
      const parsed = this.#anyLine.parse(text)
      if (typeof parsed === 'object' && isRequest(parsed)) this.#linesTried = LINES_TO_HEADER
      if (!parsed && ++this.#linesTried <= LINES_TO_HEADER) {
        // A tab at the start of a header stands for a column with no name.
        const header = csvHeader(lines[index].startsWith('\t') ? lines[index] : text, this.#log.wanted)
        if (header && !header.missing) {
          this.#csv = new CsvReader(header, this.#anyLine)
          this.#suspects.length = 0
          return lines.slice(index + 1)
        }
      }
      this.#add(parsed, text)
    }
    return []
  }

  async #readRows(csv: CsvReader, lines: readonly string[] | undefined): Promise<void> {
    for (const row of await csv.rows(lines)) {
      this.#number++
      this.#add(csv.read(row), row.join(csv.delimiter))
      for (const value of row) if (value.includes('\n')) this.#number += value.split('\n').length - 1
    }
    if (!csv.broken) return
    this.#number++
    // The last line may have been cut while it was written. Anywhere else, the quote has swallowed other rows.
    if (lines || this.#number < this.#linesGiven) throw new LineMistake(STRAY_QUOTE)
    this.#add(undefined, '(a row that ends inside quotes)')
  }

  #add(parsed: Parsed, text: string): void {
    if (parsed === 'ignored') return
    const source = (text.includes('| ') && COMPOSE_PREFIX.exec(text)?.[1]) || ''
    const line = { number: this.#number, text, source }
    if (!parsed) this.#skip(line, parsed)
    else if (parsed.id === undefined) this.#count(parsed, line)
    else this.#ids.add(parsed.id, parsed, line)
  }

  #count(clues: Clues, line: Line): void {
    if (!isRequest(clues)) {
      if (clues.target !== undefined) (clues.grade >= Grade.Loose ? this.#incomplete : this.#routes).add(line)
      this.#skip(line, clues)
      return
    }
    const option = this.#log.filter.cannotJudge(clues)
    if (option) {
      this.#unjudged ??= `--${option.flag} needs a field or column with the ${option.field}, and line ${line.number} has no valid one.`
      this.#skip(line, clues)
      return
    }
    const name = nameOfKind(clues, line.source, this.#tallies.size < MOST_KINDS)
    let tally = this.#tallies.get(name)
    if (!tally) {
      tally = new Tally(kindOf(clues, line.source))
      this.#tallies.set(name, tally)
    }
    tally.lines.add(line)
    this.#log.add(clues, tally)
  }

  #skip(line: Line, clues: Clues | undefined): void {
    this.#skipped.add(line)
    if (this.#tallies.size > 0) return
    if (this.#suspects.length < LINES_TO_HEADER)
      this.#suspects.push({ line: { ...line, text: detached(line.text) }, clues })
    if (this.#skipped.count < LINES_TO_RECOGNISE) return
    throw this.#noLog(` in its first ${figure(LINES_TO_RECOGNISE)} lines`)
  }

  #noLog(where: string): Mistake {
    const why = this.#csv
      ? explainRows(this.#csv.header, this.#suspects, this.#log.wanted)
      : explain(this.#suspects, this.#log.wanted)
    return new Mistake(`${this.#name} has no requests${where}. ${this.#unjudged ?? why}`)
  }
}
