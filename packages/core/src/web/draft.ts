import { type Awaitable, andThen } from '../awaitable.js'
import { UNSEEN } from '../http/framework.js'
import { Notes } from '../http/notes.js'
import type { Reservation } from '../stores/reservation.js'
import { watchBody } from './body-end.js'
import { isWholeOnBun, rangeOfBunFile } from './bun-file.js'
import { canCopy, copyOf } from './copy.js'

const SWITCHING_PROTOCOLS = 101
/** The types in which handlers stream, and so may settle as the body ends. Watching every body would slow the rest. */
const STREAMED = /^$|^text\/(event-stream|plain)|ndjson|jsonl|json-seq|octet-stream/i

/**
 * Stands for a response until the handler returns one: it keeps the headers, the slots and whatever waits for the end.
 * Stacked middleware shares one draft, and the outermost calls `finish` or `fail`.
 */
export class Draft {
  readonly request: Request
  readonly notes: Notes = new Notes(this)
  /** By their names in lower case. */
  readonly headers: Map<string, string> = new Map()
  finished = false
  /** Once it has finished. */
  status = 0
  #mayOwe = false
  #slots: Reservation[] | undefined
  #listeners: ((status: number | undefined) => void)[] | undefined

  constructor(request: Request) {
    this.request = request
  }

  setHeader(lowerCaseName: string, value: string): void {
    this.headers.set(lowerCaseName, value)
  }

  /** Calls `listener` once: with the status when the handler has finished, or with none when the client leaves before that. */
  onEnd(listener: (status: number | undefined) => void): void {
    // Only requests that need the signal read it: it is slow to make, and Deno warns about its use.
    const { signal } = this.request
    if (this.finished || signal.aborted) listener(undefined)
    else if (this.#listeners) this.#listeners.push(listener)
    else {
      this.#listeners = [listener]
      signal.addEventListener('abort', () => this.#end(undefined), { once: true })
    }
  }

  awaitDues(): void {
    this.#mayOwe = true
  }

  /** Keeps the slot until the response's body ends. If the client leaves first, a handler that hangs keeps it for one lease. */
  hold(reservation: Reservation): void {
    if (this.finished) {
      void reservation.release()
      return
    }
    this.#slots ??= []
    this.#slots.push(reservation)
    this.onEnd((status) => status === undefined && reservation.lease?.stopRenewing())
  }

  /**
   * Returns the response to send, which may be a copy. Its client does not see it complete while the request owes a store,
   * since the process may be frozen then. A handler on Bun returns none once it has accepted a WebSocket.
   */
  finish<Result>(result: Result): Awaitable<Result | Response> {
    if (!isResponse(result)) {
      const status = result === undefined && this.request.headers.has('upgrade') ? SWITCHING_PROTOCOLS : 500
      return andThen(this.fail(status), () => result)
    }
    const watches = this.#watchesBody(result)
    const range = watches ? rangeOfBunFile(this.request, result) : undefined
    // Bun reports a file that cannot be read as the handler's error.
    return range
      ? range.then(
          (part) => this.#finish(part, true),
          (error) => this.#failWith(error),
        )
      : this.#finish(result, watches)
  }

  /** Ends a request that has no response to follow, as if it had been answered with `status`. Resolves once it owes nothing. */
  fail(status: number): Awaitable<void> {
    this.#answered(status)
    return this.#pay()
  }

  async #failWith(error: unknown): Promise<never> {
    await this.fail(500)
    throw error
  }

  #finish(given: Response, watches: boolean): Awaitable<Response> {
    let response = given
    try {
      // A response without a body can be returned to other requests too, so it must not get this one's headers.
      const mayBeShared = this.headers.size > 0 && hasNoBody(response) && canCopy(response)
      if (mayBeShared || (!this.#stamp(response) && canCopy(response))) {
        response = copyOf(response)
        this.#stamp(response)
      }
    } catch (error) {
      return this.#failWith(error)
    }
    this.#answered(this.#listeners && goesOn(given) ? UNSEEN : given.status || 500)
    if (watches && canCopy(response) && response.body)
      return watchBody(response, this.request.signal, () => this.#pay())
    const paid = this.#pay()
    return paid ? paid.then(() => response) : response
  }

  #watchesBody(response: Response): boolean {
    // Servers drop the body of an answer to HEAD without cancelling it.
    if ((!this.#slots && !this.#mayOwe) || this.request.method === 'HEAD') return false
    if (this.#slots) return true
    const { headers } = response
    return !headers.has('content-length') && STREAMED.test(headers.get('content-type') ?? '') && !isWholeOnBun(response)
  }

  #answered(status: number): void {
    this.finished = true
    this.status = status
    this.notes.counted?.handlerFinished()
    this.#end(status)
  }

  #pay(): Promise<void> | undefined {
    if (this.#slots) for (const reservation of this.#slots) void reservation.release()
    this.#slots = undefined
    return this.#mayOwe ? this.notes.dues() : undefined
  }

  /** Adds the headers that the handler did not set itself. False if the response's are immutable, as a redirect's are. */
  #stamp(response: Response): boolean {
    if (this.headers.size === 0) return true
    const { headers } = response
    try {
      for (const [name, value] of this.headers) if (!headers.has(name)) headers.set(name, value)
    } catch {
      return false
    }
    return true
  }

  #end(status: number | undefined): void {
    const listeners = this.#listeners
    this.#listeners = undefined
    if (listeners) for (const listener of listeners) listener(status)
  }
}

/** The status that a framework will most likely answer a thrown value with. */
export function statusOfError(error: unknown): number {
  const status = (error as { status?: unknown } | null | undefined)?.status
  return typeof status === 'number' && status >= 300 && status < 600 ? status : 500
}

/** Not `instanceof`: frameworks replace the global class. */
function isResponse(value: unknown): value is Response {
  return typeof (value as Partial<Response> | null | undefined)?.headers?.set === 'function'
}

/** Bun is slow to ask, and a type that is named is safe from a look at the body. */
function hasNoBody(response: Response): boolean {
  return (response.headers.has('content-type') || !isWholeOnBun(response)) && response.body === null
}

/** Whether it is Next's order to pass the request on to a route. */
function goesOn({ headers }: Response): boolean {
  return headers.has('x-middleware-next') || headers.has('x-middleware-rewrite')
}
