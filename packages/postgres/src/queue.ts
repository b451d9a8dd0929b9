import type { Request } from './call.js'

/** Small enough that PostgreSQL works on one batch while Node works on the next. */
const MAX_BATCH_KEYS = 128
/** Calls on the same keys add nothing to the statements, so a batch takes many more of those. */
const MAX_BATCH_CALLS = 2000

export interface Batch {
  readonly requests: readonly Request[]
  readonly keys: readonly string[]
}

/** The calls that wait for a batch. Those on one key keep their order, and only one batch has a key at a time. */
export class Queue {
  #waiting = new Set<Request>()
  readonly #busyKeys = new Set<string>()

  get size(): number {
    return this.#waiting.size
  }

  add(request: Request): void {
    this.#waiting.add(request)
  }

  /** Returns false if it was not waiting. */
  remove(request: Request): boolean {
    return this.#waiting.delete(request)
  }

  take(): Batch | undefined {
    const requests: Request[] = []
    const keys = new Set<string>()
    const passedOver = new Set<string>()
    const mustWait = (key: string): boolean => this.#busyKeys.has(key) || passedOver.has(key)
    for (const request of this.#waiting) {
      const wanted = request.call.keys
      if (wanted.some(mustWait)) {
        for (const key of wanted) passedOver.add(key)
        continue
      }
      this.#waiting.delete(request)
      for (const key of wanted) keys.add(key)
      if (requests.push(request) === MAX_BATCH_CALLS || keys.size >= MAX_BATCH_KEYS) break
    }
    for (const key of keys) this.#busyKeys.add(key)
    return requests.length > 0 ? { requests, keys: [...keys] } : undefined
  }

  /** Frees the batch's keys. The calls in `again` go first. */
  finish({ keys }: Batch, again: readonly Request[]): void {
    for (const key of keys) this.#busyKeys.delete(key)
    if (again.length > 0) this.#waiting = new Set([...again, ...this.#waiting])
  }
}
