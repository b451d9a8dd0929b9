import { describe, invalidOption, show } from '../../errors.js'
import { Watchdog } from '../outage/watchdog.js'
import type { StoreBackend } from './custom-store.js'

/** A function is waited for this many timeouts. Its key is then free for the next call. */
const PATIENCE_TIMEOUTS = 2

/** A function that has used this share of a call's timeout is what made it late. */
const SILENT_SHARE = 0.45

interface Pending {
  readonly name: string
  readonly since: number
  readonly reject: (error: Error) => void
}

/** A user's two functions, made to end in time and to fail with an error that names the cause. */
export class CheckedBackend {
  readonly #backend: StoreBackend
  readonly #timeout: number
  readonly #patience: Watchdog<Pending>
  /** The oldest first. */
  readonly #pending = new Set<Pending>()
  #hasAnswered = false

  constructor(backend: StoreBackend, timeout: number) {
    for (const name of ['read', 'swap'] as const) {
      if (typeof backend[name] !== 'function') throw invalidOption(name, backend[name], 'give a function')
    }
    this.#backend = backend
    this.#timeout = timeout
    const giveUp = (pending: Pending): void => {
      this.#pending.delete(pending)
      pending.reject(this.#silence(pending))
    }
    this.#patience = new Watchdog(PATIENCE_TIMEOUTS * timeout, () => {}, giveUp, false)
    this.#patience.awaitingFirstConnection(this.isFirstConnecting)
  }

  /** Most clients connect on their first call. */
  readonly isFirstConnecting = (): boolean => !this.#hasAnswered && this.#pending.size > 0

  readonly timeoutError = (): Error => {
    const [oldest] = this.#pending
    if (oldest && performance.now() - oldest.since > this.#timeout * SILENT_SHARE) return this.#silence(oldest)
    return new Error(`"swap" returned false for ${this.#timeout} ms, or the database is too slow for the calls`)
  }

  async read(key: string): Promise<string | undefined> {
    const text = (await this.#call('read', () => this.#backend.read(key))) ?? undefined
    if (text === undefined || typeof text === 'string') return text
    throw new Error(`"read" must return a string or undefined, but returned ${show(text)}`)
  }

  /** `onLateSwap` is called if the swap is made after this has given up on it. */
  async swap(
    key: string,
    expected: string | undefined,
    next: string,
    expiresAt: number,
    onLateSwap: () => void,
  ): Promise<boolean> {
    const swap = (): unknown => this.#backend.swap(key, expected, next, expiresAt)
    const swapped = await this.#call('swap', swap, (late) => late === true && onLateSwap())
    if (typeof swapped === 'boolean') return swapped
    throw new Error(`"swap" must return true or false, but returned ${show(swapped)}`)
  }

  #call(name: string, call: () => unknown, onLate?: (answer: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const pending = { name, since: performance.now(), reject }
      const end = (): boolean => {
        this.#hasAnswered = true
        this.#patience.clear(pending)
        return this.#pending.delete(pending)
      }
      this.#pending.add(pending)
      this.#patience.watch(pending)
      new Promise((answer) => answer(call())).then(
        (answer) => (end() ? resolve(answer) : onLate?.(answer)),
        (cause) => end() && reject(new Error(`"${name}" threw: ${reasonOf(cause)}`, { cause })),
      )
    })
  }

  #silence({ name }: Pending): Error {
    return new Error(`"${name}" did not answer within ${this.#timeout} ms`)
  }
}

/** A host with several addresses fails with one error for each, and no message of its own. */
function reasonOf(cause: unknown): string {
  return describe(cause) || describe((cause as AggregateError).errors?.[0] ?? String(cause))
}
