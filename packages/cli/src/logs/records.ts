// Lines whose values have names.

export type NamedValues = Record<string, unknown>

const OBJECT_START = /\{\s*"/
const PAIR = /(?:^|\s)([\w.@-]{1,100})=(?:"((?:[^"\\]|\\.)*)"|(\S*))/g
/** As `console.log` prints an object, and as people write `Method: GET, URL: /`. */
const LABELLED = /(?:^|\s)(\w{1,100}): (?:'([^']*)'|([^\s,']+))(?=,| [|}]|$)/g
/** Without it, colons are only punctuation. */
const LABELLED_METHOD = /\bmethod: '?[A-Z]{3}/i
const LEAST_PAIRS = 3

export interface PrefixedRecord {
  /** What syslog, Docker or a logger has put before it. */
  readonly prefix: string
  readonly values: NamedValues
}

export function isObject(value: unknown): value is NamedValues {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function jsonIn(line: string): PrefixedRecord | undefined {
  const start = line.search(OBJECT_START)
  if (start < 0) return undefined
  try {
    return { prefix: line.slice(0, start), values: JSON.parse(line.slice(start, line.lastIndexOf('}') + 1)) }
  } catch {
    return undefined
  }
}

/** `name=value` pairs, as logfmt and Heroku's router have. Of two with one name, the first counts. */
export function pairsIn(line: string): PrefixedRecord | undefined {
  const pattern = LABELLED_METHOD.test(line) ? LABELLED : line.includes('=') ? PAIR : undefined
  const pairs = pattern ? [...line.matchAll(pattern)] : []
  if (pairs.length < LEAST_PAIRS) return undefined
  const entries = pairs.map(([, name, quoted, bare]) => [name, bare ?? quoted.replace(/\\(["\\])/g, '$1')])
  return { prefix: line.slice(0, pairs[0].index), values: Object.fromEntries(entries.reverse()) }
}
