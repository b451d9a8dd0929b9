import { Mistake } from '../mistake.js'
import { quoted } from './text.js'

/** What one line says of a request. */
export interface LoggedRequest {
  /** The time on the line, in milliseconds since the Unix epoch. */
  readonly stamp: number
  /** How many milliseconds before `stamp` the request started. */
  readonly elapsed: number
  readonly address: string | undefined
  /** The value that `--key` names, unless that is the address. For `forwarded`, the whole header. */
  readonly key: string | undefined
  readonly method: string | undefined
  /** A path or an absolute URL, with or without a query. */
  readonly target: string | undefined
}

/** `ignored` is a line that belongs to the format but adds no request, such as a header. Undefined is any other line. */
export type Parsed = LoggedRequest | 'ignored' | undefined

/** Reads the lines of one file, in order. */
export type LineParser = (line: string) => Parsed

/** The user's `--key` and `--time`. */
export interface Wanted {
  readonly key: string
  readonly time: string | undefined
}

/** A mistake in the line that is being read. The reader adds the file's name and the line's number. */
export class LineMistake extends Mistake {}

/** For a format whose fields have no names. */
export function checkWanted(wanted: Wanted, format: string, keys: readonly string[]): void {
  if (!keys.includes(wanted.key)) {
    throw new LineMistake(`${format} has no field ${quoted(wanted.key)}. --key can be: ${keys.join(', ')}.`)
  }
  if (wanted.time !== undefined) {
    throw new LineMistake(`${format} has no named fields, and its time is found without help. Leave out --time.`)
  }
}

/** Matches `GET /path HTTP/1.1`, with the method and the target as its groups. */
export const REQUEST_LINE = /^([A-Za-z][A-Za-z_-]*) +(\S+)/
