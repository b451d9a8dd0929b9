import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { MOST_LINES } from './bounds.js'
import { Clients } from './clients.js'
import { Columns } from './columns.js'
import type { Filter } from './filter.js'
import type { LoggedRequest, Wanted } from './format.js'
import type { RequestLog, SkippedLine } from './request-log.js'
import { detached, quoted } from './text.js'

const SKIPPED_LINES_KEPT = 5
const LONGEST_SKIPPED_TEXT = 200

/** Collects the requests of all files. */
export class LogBuilder {
  readonly #columns = new Columns()
  readonly #clients = new Clients()
  readonly #skippedLines: SkippedLine[] = []
  #skipped = 0
  #lines = 0
  #filtered = 0
  #wholeSeconds = true
  #keyFound = false

  constructor(
    readonly wanted: Wanted,
    readonly filter: Filter,
  ) {}

  countLines(count: number): void {
    this.#lines += count
    if (this.#lines > MOST_LINES) {
      throw new Mistake(
        `The logs have more than ${figure(MOST_LINES)} lines, the most that one run takes. Give fewer files, or a part of one.`,
      )
    }
  }

  /** False if the request names no client. One that lacks its `--key` counts by its address, as in `rateLimit`. */
  add(request: LoggedRequest): boolean {
    const { stamp, elapsed, key, address } = request
    const who = key ?? address
    if (who === undefined) return false
    if (key !== undefined) this.#keyFound = true
    if (!this.filter.takes(request)) {
      this.#filtered++
      return true
    }
    if (stamp % 1000 !== 0) this.#wholeSeconds = false
    const isAddress = key === undefined || this.wanted.key === 'forwarded'
    // A limiter's clock has whole milliseconds. The small addition undoes the error of a decimal fraction in binary.
    this.#columns.add(
      Math.floor(stamp - elapsed + 0.001),
      isAddress ? this.#clients.ofAddress(who) : this.#clients.ofKey(who),
    )
    return true
  }

  skip(file: string, number: number, text: string): void {
    if (this.#skipped++ >= SKIPPED_LINES_KEPT) return
    this.#skippedLines.push({ file, number, text: detached(text.slice(0, LONGEST_SKIPPED_TEXT)) })
  }

  build(): RequestLog {
    const requests = this.#columns.length + this.#filtered
    if (requests === 0) throw new Mistake('The log is empty: it has no requests.')
    if (this.wanted.key !== 'address' && !this.#keyFound) {
      throw new Mistake(
        `No request has a value for --key ${quoted(this.wanted.key)}. Give address, user, forwarded, a column, or a JSON field such as req.headers.x-api-key.`,
      )
    }
    if (this.#columns.length === 0) {
      throw new Mistake(`None of the ${figure(requests)} requests matches --path and --method.`)
    }
    return {
      ...this.#columns.sorted(),
      keys: this.#clients.keys,
      skipped: this.#skipped,
      skippedLines: this.#skippedLines,
      wholeSeconds: this.#wholeSeconds,
    }
  }
}
