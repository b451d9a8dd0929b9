import { createLimiter, memoryStore } from '@spillway/core'
import type { RequestLog } from '../logs/request-log.js'
import { mostDenied } from './denied-clients.js'
import { RequestsByClient } from './requests-by-client.js'
import type { Candidate, ReplayResult } from './result.js'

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
  let clientsDelayed = 0
  let totalDelayMs = 0
  let longestDelayMs = 0

  for (let client = 0; client < keys.length; client++) {
    const delayedBefore = delayed
    for (const request of clients.requestsOf(client)) {
      if (done++ % PROGRESS_STEP === 0) onProgress?.(done)
      now = times[request]
      const { allowed, delayMs } = limiter.consumeSync(KEY)
      if (delayMs > 0) {
        delayed++
        totalDelayMs += delayMs
        longestDelayMs = Math.max(longestDelayMs, delayMs)
      }
      if (allowed) continue
      denied++
      deniedByClient[client]++
      wasDenied[request] = 1
    }
    if (delayed > delayedBefore) clientsDelayed++
    // A memory store resets at once.
    void limiter.reset(KEY)
  }

  let denialTimes: Float64Array | undefined
  return {
    candidate,
    admitted: times.length - denied,
    delayed,
    clientsDelayed,
    meanDelayMs: delayed === 0 ? 0 : Math.round(totalDelayMs / delayed),
    longestDelayMs,
    denied,
    clientsDenied: deniedByClient.reduce((sum, denials) => sum + Math.sign(denials), 0),
    mostDenied: (most) => mostDenied(log, deniedByClient, most),
    // Made on first use: it takes 8 bytes for each denial, and only the HTML report reads it.
    get denialTimes(): Float64Array {
      denialTimes ??= marked(times, wasDenied, denied)
      return denialTimes
    },
  }
}

/** `times.filter` would collect them in an ordinary array first, at several times the memory. */
function marked(times: Float64Array, marks: Uint8Array, count: number): Float64Array {
  const chosen = new Float64Array(count)
  for (let request = 0, next = 0; next < count; request++) if (marks[request]) chosen[next++] = times[request]
  return chosen
}
