import type { RequestLog } from '../logs/request-log.js'

/** The requests of a log, grouped by client. */
export class RequestsByClient {
  static readonly #ofLog = new WeakMap<RequestLog, RequestsByClient>()

  /** How many requests each client made, in the order of the log's `keys`. */
  readonly counts: Uint32Array
  readonly #ends: Uint32Array
  readonly #requests: Uint32Array

  /** Made once for each log, since it takes 4 bytes for each request. */
  static of(log: RequestLog): RequestsByClient {
    const clients = RequestsByClient.#ofLog.get(log) ?? new RequestsByClient(log)
    RequestsByClient.#ofLog.set(log, clients)
    return clients
  }

  private constructor({ clients, keys }: RequestLog) {
    const counts = new Uint32Array(keys.length)
    for (let request = 0; request < clients.length; request++) counts[clients[request]]++
    const next = new Uint32Array(keys.length)
    for (let client = 1; client < next.length; client++) next[client] = next[client - 1] + counts[client - 1]
    this.#requests = new Uint32Array(clients.length)
    for (let request = 0; request < clients.length; request++) this.#requests[next[clients[request]]++] = request
    this.counts = counts
    this.#ends = next
  }

  /** The client's requests in order, as indexes into the log's `times`. */
  requestsOf(client: number): Uint32Array {
    return this.#requests.subarray(this.#ends[client] - this.counts[client], this.#ends[client])
  }
}
