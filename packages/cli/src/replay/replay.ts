import { createLimiter, memoryStore } from '@spillway/core'
import type { RequestLog } from '../logs/request-log.js'
import { RequestsByClient } from './requests-by-client.js'
import type { Candidate, ReplayResult } from './result.js'

const TOP_CLIENTS = 10
const PROGRESS_STEP = 2 ** 16
const KEY = 'client'

/**
 * Puts each request of the log to a real limiter, whose clock shows the time at which that request started.
 * Clients do not affect each other, so they take turns. The store then holds one at a time, and never has to evict.
 */
export function replay(log: RequestLog, candidate: Candidate, onProgress?: (requests: number) => void): ReplayResult {
  const { times, keys } = log
  const clients = RequestsByClient.of(log)
  let now = 0
  // With `maxKeys`, the store has no bound in bytes.
  const store = memoryStore({ clock: () => now, maxKeys: Number.MAX_SAFE_INTEGER })
  const limiter = createLimiter({ name: 'replay', policies: candidate.policies, store })
  const wasDenied = new Uint8Array(times.length)
  const deniedByClient = new Uint32Array(keys.length)
  let done = 0
  let denied = 0
  let delayed = 0

  for (let client = 0; client < keys.length; client++) {
    for (const request of clients.requestsOf(client)) {
      if (done++ % PROGRESS_STEP === 0) onProgress?.(done)
      now = times[request]
      const { allowed, delayMs } = limiter.consumeSync(KEY)
      if (delayMs > 0) delayed++
      if (allowed) continue
      denied++
      deniedByClient[client]++
      wasDenied[request] = 1
    }
    // A memory store resets at once.
    void limiter.reset(KEY)
  }

  let denialTimes: Float64Array | undefined
  return {
    candidate,
    admitted: times.length - denied,
    delayed,
    denied,
    clientsDenied: deniedByClient.reduce((sum, denials) => sum + Math.sign(denials), 0),
    top: mostDenied(log, deniedByClient),
    // Made on first use: it takes 8 bytes for each denial, and only the HTML report reads it.
    get denialTimes(): Float64Array {
      denialTimes ??= marked(times, wasDenied, denied)
      return denialTimes
    },
  }
}

/** Of clients with as many denials, the one that `keys` lists first comes first. */
function mostDenied(log: RequestLog, denied: Uint32Array): ReplayResult['top'] {
  const top: number[] = []
  denied.forEach((denials, client) => {
    if (denials <= (top.length < TOP_CLIENTS ? 0 : denied[top[TOP_CLIENTS - 1]])) return
    top.push(client)
    top.sort((one, other) => denied[other] - denied[one]).splice(TOP_CLIENTS)
  })
  const requests = RequestsByClient.of(log).counts
  return top.map((client) => ({ key: log.keys[client], requests: requests[client], denied: denied[client] }))
}

/** `times.filter` would collect them in an ordinary array first, at several times the memory. */
function marked(times: Float64Array, marks: Uint8Array, count: number): Float64Array {
  const chosen = new Float64Array(count)
  for (let request = 0, next = 0; next < count; request++) if (marks[request]) chosen[next++] = times[request]
  return chosen
}
