import { platform as chosen } from '#platform'

/** Keeps the `AsyncLocalStorage` of the code that made it, where the platform has any. */
export interface AsyncScope {
  runInAsyncScope<This, Args extends unknown[], Result>(
    work: (this: This, ...args: Args) => Result,
    self?: This,
    ...args: Args
  ): Result
}

/** What Node alone can give, or gives much faster than a library. */
export interface Platform {
  readonly AsyncScope: new (type: string) => AsyncScope
  /** Whether timers, I/O and promises belong to one request, and end with it. See `Pulse`. */
  readonly endsWithRequest: boolean
  /** Lets the process end although this timer is set. */
  unref(timer: ReturnType<typeof setTimeout>): void
  /** Calls back soon, but after the sockets have been read. */
  nextTurn(callback: () => void): void
  /** The same, even under fake timers. */
  nextRealTurn(callback: () => void): void
  /** Milliseconds on the clock of `idleMs`. */
  now(): number
  /** Grows whenever the event loop rests. Where nothing tells of that, it always grows. */
  idleMs(): number
  /** Whether this process is one of several that serve the same app. */
  isWorker(): boolean
  warn(code: string, message: string): void
  /** A value as one short line. Objects show their kind alone, since they may hold passwords or a request's body. */
  show(value: unknown): string
  /** True for an error of any realm. */
  isError(value: unknown): value is Error
  /** May also be true for other objects that are no plain data. */
  isProxy(value: object): boolean
  /** In base64url. UTF-8 turns all lone surrogates into one character, and UTF-16 keeps them apart. */
  sha256(text: string, encoding: 'utf8' | 'utf16le'): string
  randomUUID(): string
  fillRandom(words: Int32Array<ArrayBuffer>): Int32Array
}

/**
 * Node's, unless a bundler builds for a platform without it: `imports` in package.json chooses.
 *
 * The type is written out, since a declaration that names `#platform` fails under `moduleResolution: node10`.
 */
export const platform: Platform = chosen
