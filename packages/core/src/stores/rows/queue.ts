import type { Request } from './call.js'

/** Small enough that the database works on one batch while this process works on the next. */
export const MAX_BATCH_KEYS = 128
/** Calls on the same keys add nothing to what is read and written, so a batch takes many more of those. */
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

  /** `divert` is offered each call whose turn has come, and says whether it took it. */
  take(divert: (request: Request) => boolean): Batch | undefined {
    const requests: Request[] = []
    const keys = new Set<string>()
    const passedOver = new Set<string>()
    const mustWait = (key: string): boolean => this.#busyKeys.has(key) || passedOver.has(key)
    let maxKeys = MAX_BATCH_KEYS
    for (const request of this.#waiting) {
      const wanted = request.call.keys
      if (wanted.some(mustWait)) {
        for (const key of wanted) passedOver.add(key)
        continue
      }
      maxKeys = Math.min(maxKeys, request.maxKeys)
      if (keys.size >= maxKeys && wanted.some((key) => !keys.has(key))) break
      this.#waiting.delete(request)
      if (divert(request)) continue
      for (const key of wanted) keys.add(key)
      if (requests.push(request) === MAX_BATCH_CALLS) break
    }
    for (const key of keys) this.#busyKeys.add(key)
    return requests.length > 0 ? { requests, keys: [...keys] } : undefined
  }

  free({ keys }: Batch): void {
    for (const key of keys) this.#busyKeys.delete(key)
  }

  putFirst(requests: readonly Request[]): void {
    if (requests.length > 0) this.#waiting = new Set([...requests, ...this.#waiting])
  }
}

/** A batch for each key. No call may have several. */
export function splitByKey({ requests, keys }: Batch): Batch[] {
  const byKey = new Map(keys.map((key) => [key, { requests: [] as Request[], keys: [key] }]))
  for (const request of requests) byKey.get(request.call.keys[0])?.requests.push(request)
  return [...byKey.values()]
}
