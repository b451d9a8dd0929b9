import { type Clues, filledFrom } from './format.js'

/** Past either bound, the older half of the requests is taken as complete. */
const MOST_REQUESTS = 40_000
const MOST_CHARACTERS = 20_000_000
/** Two middlewares may each log the end of one request. */
const SAME_END_MS = 100
const LONGEST_REQUEST_MS = 600_000

/** A line, as it is named in messages. */
export interface Line {
  readonly number: number
  readonly text: string
  /** The service that `docker compose logs` names before it. */
  readonly source: string
}

/** The lines that have one id. */
interface Trail {
  /** One, unless the id was used again: by a retry, after a restart, or by a client that always sends the same. */
  readonly requests: { clues: Clues; readonly line: Line }[]
  starts: number
  ends: number
  lastStart?: Clues
  lastEnd?: Clues
}

/** Joins the lines that share a request id, so that the request counts once. */
export class RequestIds {
  readonly #trails = new Map<string, Trail>()
  readonly #onRequest: (clues: Clues, line: Line) => void
  #requests = 0
  #characters = 0

  constructor(onRequest: (clues: Clues, line: Line) => void) {
    this.#onRequest = onRequest
  }

  add(id: string, clues: Clues, line: Line): void {
    const name = `${line.source} ${id}`
    const trail = this.#trails.get(name) ?? { requests: [], starts: 0, ends: 0 }
    this.#trails.set(name, trail)
    const isNew = clues.isEnd ? isAnotherEnd(trail, clues) : isAnotherStart(trail, clues)
    if (isNew && clues.isEnd) trail.lastEnd = clues
    else if (isNew) trail.lastStart = clues
    const place = !isNew ? trail.requests.length - 1 : clues.isEnd ? trail.ends++ : trail.starts++
    const known = trail.requests[place]
    if (known) {
      known.clues = joined(known.clues, clues)
      return
    }
    trail.requests.push({ clues, line })
    this.#characters += line.text.length
    if (++this.#requests > MOST_REQUESTS || this.#characters > MOST_CHARACTERS) this.flush(this.#requests >>> 1)
  }

  /** Hands on the oldest requests, until at most `keep` are left. */
  flush(keep = 0): void {
    for (const [name, { requests }] of this.#trails) {
      if (this.#requests <= keep) return
      this.#trails.delete(name)
      this.#requests -= requests.length
      for (const { clues, line } of requests) {
        this.#characters -= line.text.length
        this.#onRequest(clues, line)
      }
    }
  }
}

function isAnotherEnd({ lastEnd }: Trail, clues: Clues): boolean {
  if (!lastEnd) return true
  const gap = (clues.stamp ?? 0) - clues.elapsed - (lastEnd.stamp ?? 0)
  return (
    differ(lastEnd, clues) || gap > SAME_END_MS || (lastEnd.message === clues.message && lastEnd.stamp !== clues.stamp)
  )
}

/** A request's first line is taken as its start. Its later messages read differently. */
function isAnotherStart({ lastStart, starts, ends }: Trail, clues: Clues): boolean {
  if (!lastStart) return ends === 0
  if (lastStart.message !== clues.message) return false
  return ends >= starts || differ(lastStart, clues) || (clues.stamp ?? 0) - (lastStart.stamp ?? 0) > LONGEST_REQUEST_MS
}

function differ(one: Clues, other: Clues): boolean {
  return (['address', 'target'] as const).some((name) => one[name] && other[name] && one[name] !== other[name])
}

/** The first line has the path as the client sent it, and a later one may have the user. */
function joined(first: Clues, later: Clues): Clues {
  const startOf = ({ stamp = Number.POSITIVE_INFINITY, elapsed }: Clues): number => stamp - elapsed
  const { stamp, elapsed } = startOf(later) < startOf(first) ? later : first
  const { grade, format } = later.grade > first.grade ? later : first
  return { ...filledFrom(first, later), stamp, elapsed, grade, format }
}
