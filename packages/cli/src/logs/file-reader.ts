import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { LINES_TO_RECOGNISE } from './bounds.js'
import { CsvReader, STRAY_QUOTE } from './csv.js'
import { LineMistake, type Parsed } from './format.js'
import { nameOf } from './lines.js'
import type { LogBuilder } from './log-builder.js'
import { Recogniser } from './recognise.js'
import { quoted } from './text.js'

/** Takes the lines of one file to the log. */
export class FileReader {
  readonly #file: string
  readonly #log: LogBuilder
  readonly #recogniser: Recogniser
  #csv: CsvReader | undefined
  /** The number of the line that is being read. */
  #number = 0
  #linesGiven = 0
  #requests = 0
  #skipped = 0
  #firstBadRow: string | undefined
  #unjudged: string | undefined

  constructor(file: string, log: LogBuilder) {
    this.#file = file
    this.#log = log
    this.#recogniser = new Recogniser(log.wanted)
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
      throw new Mistake(`${nameOf(this.#file)}, line ${this.#number}: ${error.message}`)
    }
    // An empty file is no mistake, since log rotation leaves them.
    if (this.#requests === 0 && this.#skipped > 0) throw this.#noLog('')
  }

  /** Stops at the header of a CSV file, and returns the lines below it. */
  #readLines(lines: readonly string[]): readonly string[] {
    for (let index = 0; index < lines.length; index++) {
      this.#number++
      // This also drops a byte-order mark.
      const line = lines[index].trim()
      if (line === '') continue
      // A tab at the start of a header stands for a column with no name.
      const text = lines[index].startsWith('\t') && this.#requests === 0 ? lines[index] : line
      if (!this.#add(this.#recogniser.parse(text, this.#number))) this.#skip(line)
      if (this.#recogniser.csv) {
        this.#csv = new CsvReader(this.#recogniser.csv)
        return lines.slice(index + 1)
      }
    }
    return []
  }

  async #readRows(csv: CsvReader, lines: readonly string[] | undefined): Promise<void> {
    for (const row of await csv.rows(lines)) {
      this.#number++
      if (!this.#add(csv.read(row))) {
        const text = row.join(csv.delimiter)
        this.#firstBadRow ??= `Line ${this.#number} is ${quoted(text)}.`
        this.#skip(text)
      }
      for (const value of row) if (value.includes('\n')) this.#number += value.split('\n').length - 1
    }
    if (!csv.broken) return
    this.#number++
    // The last line may have been cut while it was written. Anywhere else, the quote has swallowed other rows.
    if (lines || this.#number < this.#linesGiven) throw new LineMistake(STRAY_QUOTE)
    this.#skip('(a row that ends inside quotes)')
  }

  #add(parsed: Parsed): boolean {
    if (typeof parsed !== 'object') return parsed === 'ignored'
    const option = this.#log.filter.cannotJudge(parsed)
    if (option)
      this.#unjudged ??= `--${option} needs a field or column with the ${option}, and line ${this.#number} has no valid one.`
    if (option || !this.#log.add(parsed)) return false
    this.#requests++
    return true
  }

  #skip(text: string): void {
    this.#log.skip(nameOf(this.#file), this.#number, text)
    if (++this.#skipped >= LINES_TO_RECOGNISE && this.#requests === 0) {
      throw this.#noLog(` in its first ${figure(LINES_TO_RECOGNISE)} lines`)
    }
  }

  #noLog(where: string): Mistake {
    const why = this.#csv
      ? `${this.#firstBadRow ?? ''}\nLooked for rows as wide as the header, with a client and a time such as 2026-12-26T06:28:37Z or 1798266517.`
      : this.#recogniser.explain()
    return new Mistake(`${nameOf(this.#file)} has no requests${where}. ${this.#unjudged ?? why}`)
  }
}
