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
  /** How many entries from the end of a forwarded list the clients were taken. 0 if no list was read. */
  readonly hops: number
  /** How many requests had a list that goes on to the left of that entry. */
  readonly longerLists: number
  /** The values of `--exclude` that left nothing out. */
  readonly unusedExclusions: readonly string[]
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
  /** How many proxies have added an entry to a forwarded list. Default 1. Alone, it makes the key `forwarded`. */
  readonly hops?: number | undefined
  /** The JSON field or the column that holds the time. */
  readonly time?: string | undefined
  /** Only requests under this path. */
  readonly path?: string | undefined
  readonly method?: string | undefined
  /** Paths, addresses and ranges to leave out. Each item may be a list with commas. */
  readonly exclude?: readonly string[] | undefined
  /** `totalBytes` is undefined for standard input. */
  readonly onProgress?: ((bytesRead: number, totalBytes: number | undefined) => void) | undefined
}

/** The name of what tells clients apart. */
export function keyNameOf({ key, hops }: ReadOptions): string {
  return key?.trim() ?? (hops === undefined ? 'address' : 'forwarded')
}
