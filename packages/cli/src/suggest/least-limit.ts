// Until its first denial, all of a client's requests are admitted. So whether it is ever denied depends on its
// times alone, and each client has a least limit from which on it never is. The number of denials has no such
// order, and nothing here searches on it. A test compares this arithmetic with the limiter's.
import type { RequestLog } from '../logs/request-log.js'
import { RequestsByClient } from '../replay/requests-by-client.js'

/** The least limit that admits all of one client's requests. */
const NEEDS = {
  'token-bucket': tokenBucketNeed,
  'sliding-window': slidingWindowNeed,
  'fixed-window': fixedWindowNeed,
}

export interface Needs {
  readonly algorithm: keyof typeof NEEDS
  /** The least limit that spares each client, least first. */
  readonly needs: Uint32Array
}

export function needsByAlgorithm(log: RequestLog, window: number): Needs[] {
  const algorithms = Object.keys(NEEDS) as Needs['algorithm'][]
  const needs = algorithms.map(() => new Uint32Array(log.keys.length))
  const clients = RequestsByClient.of(log)
  const room = new Float64Array(clients.counts.reduce((most, count) => Math.max(most, count), 0))
  for (let client = 0; client < log.keys.length; client++) {
    const requests = clients.requestsOf(client)
    const times = room.subarray(0, requests.length)
    // The limiter reads its clock in whole milliseconds.
    for (let index = 0; index < times.length; index++) times[index] = Math.floor(log.times[requests[index]])
    for (const [index, algorithm] of algorithms.entries()) needs[index][client] = NEEDS[algorithm](times, window)
  }
  return algorithms.map((algorithm, index) => ({ algorithm, needs: needs[index].sort() }))
}

function slidingWindowNeed(times: Float64Array, window: number): number {
  let most = 0
  for (let newest = 0, oldest = 0; newest < times.length; newest++) {
    while (times[oldest] <= times[newest] - window) oldest++
    most = Math.max(most, newest - oldest + 1)
  }
  return most
}

function fixedWindowNeed(times: Float64Array, window: number): number {
  let most = 0
  for (let newest = 0, opener = 0; newest < times.length; newest++) {
    if (times[opener] <= times[newest] - window) opener = newest
    most = Math.max(most, newest - opener + 1)
  }
  return most
}

/** A bucket admits all that a sliding window of its limit does, so the search starts below that. */
function tokenBucketNeed(times: Float64Array, window: number): number {
  let tooLow = 0
  let enough = slidingWindowNeed(times, window)
  while (enough - tooLow > 1) {
    const limit = Math.floor((tooLow + enough) / 2)
    if (bucketAdmitsAll(times, window, limit)) enough = limit
    else tooLow = limit
  }
  return enough
}

/** As in the limiter, a request is `window` parts, and `limit` parts drain each millisecond. */
function bucketAdmitsAll(times: Float64Array, window: number, limit: number): boolean {
  let level = window
  for (let request = 1; request < times.length; request++) {
    level = Math.max(0, level - (times[request] - times[request - 1]) * limit) + window
    if (level > limit * window) return false
  }
  return true
}
