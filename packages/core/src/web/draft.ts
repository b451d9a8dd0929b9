import { Notes } from '../http/notes.js'
import type { Reservation } from '../stores/reservation.js'
import { watchBody } from './body-end.js'
import { canCopy, copyOf } from './copy.js'

const SWITCHING_PROTOCOLS = 101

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

  /** Returns the response to send, which may be a copy. A handler on Bun returns none once it has accepted a WebSocket. */
  finish<Result>(result: Result): Result | Response {
    if (!isResponse(result)) {
      this.fail(result === undefined && this.request.headers.has('upgrade') ? SWITCHING_PROTOCOLS : 500)
      return result
    }
    const { status } = result
    let response: Response = result
    try {
      // A response without a body can be returned to other requests too, so it must not get this one's headers.
      const mayBeShared = this.headers.size > 0 && response.body === null && canCopy(response)
      if (mayBeShared || (!this.#stamp(response) && canCopy(response))) {
        response = copyOf(response)
        this.#stamp(response)
      }
      // Servers drop the body of an answer to HEAD without cancelling it.
      if (this.#slots && this.request.method !== 'HEAD' && canCopy(response) && response.body) {
        const slots = this.#slots
        const body = watchBody(response.body, this.request.signal, () => release(slots))
        this.#slots = undefined
        response = copyOf(response, body)
      }
      return response
    } finally {
      this.fail(status || 500)
    }
  }

  /** Ends a request that has no response to follow, as if it had been answered with `status`. */
  fail(status: number): void {
    this.finished = true
    this.status = status
    this.notes.counted?.handlerFinished()
    this.#end(status)
    if (this.#slots) release(this.#slots)
    this.#slots = undefined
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

function release(slots: readonly Reservation[]): void {
  for (const reservation of slots) void reservation.release()
}
