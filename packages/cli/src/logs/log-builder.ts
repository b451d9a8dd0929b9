import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { clientIn, entriesOf, holdsAddresses, keyOfAddress } from './addresses.js'
import { MOST_LINES } from './bounds.js'
import { Clients } from './clients.js'
import { Columns } from './columns.js'
import type { Filter } from './filter.js'
import type { Format, LoggedRequest, Wanted } from './format.js'
import { pathOf } from './paths.js'
import type { RequestLog, SkippedLine } from './request-log.js'
import { LINES_KEPT, type Lines, SAMPLE_SIZE, type Tally } from './tally.js'
import { detached, quoted } from './text.js'

const LONGEST_SAMPLED_TEXT = 200

/** Collects the requests of all files. */
export class LogBuilder {
  readonly #columns = new Columns()
  readonly #clients: Clients
  readonly #skippedLines: SkippedLine[] = []
  #skipped = 0
  #lines = 0
  #requests = 0
  #longerLists = 0
  #wholeSeconds = true
  #keyFound = false

  constructor(
    readonly wanted: Wanted,
    readonly filter: Filter,
    readonly hops = 1,
  ) {
    this.#clients = new Clients(hops)
  }

  countLines(count: number): void {
    this.#lines += count
    if (this.#lines > MOST_LINES) {
      throw new Mistake(
        `The logs have more than ${figure(MOST_LINES)} lines, the most that one run takes. Give fewer files, or a part of one.`,
      )
    }
  }

  /** A request that lacks its `--key` counts by its address, as in `rateLimit`. */
  add(request: LoggedRequest, tally: Tally): void {
    const { stamp, elapsed, key, address, target, status } = request
    const who = (key ?? address) as string
    const isAddress = key === undefined || this.wanted.key === 'forwarded' || holdsAddresses(key)
    // A limiter's clock has whole milliseconds. The small addition undoes the error of a decimal fraction in binary.
    const time = Math.floor(stamp - elapsed + 0.001)
    tally.grade = Math.max(tally.grade, request.grade)
    tally.from = Math.min(tally.from, time)
    tally.to = Math.max(tally.to, time)
    if (key !== undefined) tally.keyFound = true
    if (status !== undefined) tally.statuses.add(status)
    if (tally.sample.length < SAMPLE_SIZE) {
      const short = (text: string): string => detached(text.slice(0, LONGEST_SAMPLED_TEXT))
      const client = short((isAddress && keyOfAddress(clientIn(who, this.hops))) || who)
      tally.sample.push({ time, path: target && short(pathOf(target)), client, status })
    }
    if (!this.filter.takes(request, isAddress ? who : address)) return
    if (stamp % 1000 !== 0) tally.wholeSeconds = false
    if (isAddress && who.includes(',') && entriesOf(who).length > this.hops) tally.longerLists++
    tally.columns.add(time, isAddress ? this.#clients.ofAddress(who) : this.#clients.ofKey(who))
  }

  /** Takes a file's requests, and notes its other lines. */
  take(file: string, requests: readonly Tally[], skipped: readonly Lines[]): void {
    checkWanted(file, this.wanted, requests[0].kind.format)
    for (const { columns, lines, longerLists, wholeSeconds, keyFound } of requests) {
      this.#columns.takeAll(columns)
      this.#requests += lines.count
      this.#longerLists += longerLists
      this.#wholeSeconds &&= wholeSeconds
      this.#keyFound ||= keyFound
    }
    const lines = skipped.flatMap(({ first }) => first).sort((one, other) => one.number - other.number)
    this.#skippedLines.push(...lines.map(({ number, text }) => ({ file, number, text })))
    this.#skippedLines.splice(LINES_KEPT)
    for (const { count } of skipped) this.#skipped += count
  }

  build(): RequestLog {
    if (this.#requests === 0) throw new Mistake('The log is empty: it has no requests.')
    if (this.wanted.key !== 'address' && !this.#keyFound) {
      throw new Mistake(
        `No request has a value for --key ${quoted(this.wanted.key)}. Give address, user, forwarded, a column, or a JSON field such as req.headers.x-api-key.`,
      )
    }
    if (this.#columns.length === 0) {
      throw new Mistake(`None of the ${figure(this.#requests)} requests matches ${this.filter.flags}.`)
    }
    const { times, clients } = this.#columns.sorted()
    return {
      times,
      clients,
      keys: this.#clients.keepOnly(clients),
      skipped: this.#skipped,
      skippedLines: this.#skippedLines,
      wholeSeconds: this.#wholeSeconds,
      hops: this.wanted.key === 'forwarded' || this.#longerLists > 0 ? this.hops : 0,
      longerLists: this.#longerLists,
      unusedExclusions: this.filter.unusedExclusions(),
    }
  }
}

function checkWanted(file: string, wanted: Wanted, { name, keys }: Format): void {
  if (keys && !keys.includes(wanted.key)) {
    throw new Mistake(`${file}: ${name} has no field ${quoted(wanted.key)}. --key can be: ${keys.join(', ')}.`)
  }
  if (keys && wanted.time !== undefined) {
    throw new Mistake(`${file}: ${name} has no named fields, and its time is found without help. Leave out --time.`)
  }
}
