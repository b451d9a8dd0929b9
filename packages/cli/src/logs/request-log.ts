/** The requests of some logs, in order of their start. Lines with one time keep their order. */
export interface RequestLog {
  /** When each request started, in milliseconds since the Unix epoch. */
  readonly times: Float64Array
  /** Whose each request was, as an index into `keys`. */
  readonly clients: Uint32Array
  /** Each client's key. It is text from the log, so escape it wherever it is shown. */
  readonly keys: readonly string[]
  /** How many lines were no request. */
  readonly skipped: number
  /** The first few of them. */
  readonly skippedLines: readonly SkippedLine[]
  /** Whether the log tells time in whole seconds only. */
  readonly wholeSeconds: boolean
}

export interface SkippedLine {
  readonly file: string
  /** From 1. */
  readonly number: number
  readonly text: string
}

export interface ReadOptions {
  /** `address`, `user`, `forwarded`, or a JSON field or a column. Default `address`. */
  readonly key?: string | undefined
  /** The JSON field or the column that holds the time. */
  readonly time?: string | undefined
  /** Only requests under this path. */
  readonly path?: string | undefined
  readonly method?: string | undefined
  /** `totalBytes` is undefined for standard input. */
  readonly onProgress?: ((bytesRead: number, totalBytes: number | undefined) => void) | undefined
}
