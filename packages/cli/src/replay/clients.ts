import type { RequestLog } from '../logs/request-log.js'

/** How many requests each client made, in the order of the log's `keys`. */
export function requestsByClient({ clients, keys }: RequestLog): Uint32Array {
  const requests = new Uint32Array(keys.length)
  for (let request = 0; request < clients.length; request++) requests[clients[request]]++
  return requests
}

/** Each client's start times in order, in whole milliseconds as the limiter reads them. */
export function* timesByClient(log: RequestLog): Generator<Float64Array> {
  const { times, clients } = log
  const requests = requestsByClient(log)
  const next = new Uint32Array(requests.length)
  for (let client = 1; client < next.length; client++) next[client] = next[client - 1] + requests[client - 1]
  const grouped = new Float64Array(times.length)
  for (let request = 0; request < times.length; request++) {
    grouped[next[clients[request]]++] = Math.floor(times[request])
  }
  for (const [client, end] of next.entries()) yield grouped.subarray(end - requests[client], end)
}
