import type { RequestLog } from '../logs/request-log.js'
import { RequestsByClient } from './requests-by-client.js'
import type { DeniedClient } from './result.js'

/**
 * Up to `most` clients, the most denied first. Of those with as many denials, the one that `keys` lists first comes first.
 * There may be millions, so each is made only as it is read. The list can be read more than once.
 */
export function mostDenied(log: RequestLog, denials: Uint32Array, most: number): Iterable<DeniedClient> {
  const { keys } = log
  const requests = RequestsByClient.of(log).counts
  return {
    *[Symbol.iterator]() {
      // One number holds both the denials and the client, since a sort with a comparator would copy them to the heap.
      const ranks = new Float64Array(keys.length)
      let count = 0
      for (let client = 0; client < keys.length; client++) {
        if (denials[client] > 0) ranks[count++] = (log.times.length - denials[client]) * keys.length + client
      }
      for (const rank of ranks.subarray(0, count).sort().subarray(0, most)) {
        const client = rank % keys.length
        yield { key: keys[client], requests: requests[client], denied: denials[client] }
      }
    },
  }
}
