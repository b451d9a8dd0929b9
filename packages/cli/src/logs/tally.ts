import { Columns } from './columns.js'
import type { Kind } from './kind.js'
import type { Line } from './request-ids.js'
import { detached } from './text.js'

export const LINES_KEPT = 5
const LONGEST_KEPT_TEXT = 200
export const SAMPLE_SIZE = 300

export interface Sample {
  readonly time: number
  readonly path: string | undefined
  readonly client: string
  readonly status: string | undefined
}

/** A number of lines, and the first few. */
export class Lines {
  count = 0
  readonly first: Line[] = []

  add(line: Line): void {
    if (this.count++ < LINES_KEPT) this.first.push({ ...line, text: detached(line.text.slice(0, LONGEST_KEPT_TEXT)) })
  }
}

/** The requests in one file's lines of one kind. Which kinds count is chosen at the file's end. */
export class Tally {
  readonly lines = new Lines()
  /** Those that the filter took. */
  readonly columns = new Columns()
  /** The first requests, to compare with another kind's. */
  readonly sample: Sample[] = []
  /** The highest of its lines. */
  grade = 0
  from = Number.POSITIVE_INFINITY
  to = Number.NEGATIVE_INFINITY
  wholeSeconds = true
  keyFound = false
  /** How many requests have a forwarded list that goes on to the left of their client. */
  longerLists = 0

  /** Those that its lines give. */
  readonly statuses = new Set<string>()

  constructor(readonly kind: Kind) {}
}
