import { Mistake } from '../mistake.js'

/** How surely a line stands for one request. Of a file's lines, those of the highest grade are counted. */
export const Grade = {
  /** A time and a client, as any message of an app may have. */
  Mention: 1,
  /** A method or a path too. */
  Route: 2,
  /** A method, a path and a status, somewhere in a line of text. */
  Loose: 3,
  /** A known format, or named fields with a route and an outcome. */
  Access: 4,
} as const

/** The shape of a combined line with no status: a request that was given up, or morgan's line at a request's start. */
export const UNANSWERED = 'unanswered'

export interface Format {
  readonly name: string
  /** What `--key` can be, if its fields have no names. */
  readonly keys?: readonly string[]
}

/** What one line says of a request. A wrapper or another line of the same request may add what it lacks. */
export interface Clues {
  readonly format: Format
  readonly grade: number
  /** The time on the line, in milliseconds since the Unix epoch. */
  readonly stamp: number | undefined
  /** How many milliseconds before `stamp` the request started. */
  readonly elapsed: number
  readonly address: string | undefined
  /** The value that `--key` names, unless that is the address. For `forwarded`, the whole header. */
  readonly key: string | undefined
  readonly method: string | undefined
  /** A path or an absolute URL, with or without a query. */
  readonly target: string | undefined
  /** Which fields it has. Lines of one shape are counted or skipped together. */
  readonly shape?: string | undefined
  /** How a line of loose text is built. Two layouts are as far apart as two formats. */
  readonly layout?: string | undefined
  readonly status?: string | undefined
  /** Whether it was logged as a warning or an error. */
  readonly isTrouble?: boolean | undefined
  /** The request's id, with the process that gave it. */
  readonly id?: string | undefined
  /** Whether it tells how the request ended. */
  readonly isEnd?: boolean | undefined
  readonly message?: string | undefined
}

export interface LoggedRequest extends Clues {
  readonly stamp: number
}

export function isRequest(clues: Clues): clues is LoggedRequest {
  return clues.stamp !== undefined && (clues.key ?? clues.address) !== undefined
}

/** `clues`, with its gaps filled from `other`. */
export function filledFrom(clues: Clues, other: Clues): Clues {
  return {
    ...clues,
    stamp: clues.stamp ?? other.stamp,
    address: clues.address ?? other.address,
    key: clues.key ?? other.key,
    method: clues.method ?? other.method,
    target: clues.target ?? other.target,
    id: clues.id ?? other.id,
  }
}

/** `ignored` is a line that belongs to the format but adds no request, such as a header. Undefined is any other line. */
export type Parsed = Clues | 'ignored' | undefined

/** Reads the lines of one file, in order. */
export type LineParser = (line: string) => Parsed

/** The user's `--key` and `--time`. */
export interface Wanted {
  readonly key: string
  readonly time: string | undefined
}

/** A mistake in the line that is being read. The reader adds the file's name and the line's number. */
export class LineMistake extends Mistake {}

/** Matches `GET /path HTTP/1.1`, with the method and the target as its groups. */
export const REQUEST_LINE = /^([A-Za-z][A-Za-z_-]*) +(\S+)/
export const METHODS = 'GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE|QUERY'
