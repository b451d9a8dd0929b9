import type { Rule } from '@spillway/core/internal'
import { rulesOf } from '../candidates/rules.js'
import { isPrivateKey } from '../logs/addresses.js'
import type { RequestLog } from '../logs/request-log.js'
import { figure } from '../report/figures.js'
import { RequestsByClient } from './requests-by-client.js'
import type { Candidate } from './result.js'

/** Up to this length, an error of one second is a tenth or more. */
const SHORT_MS = 10_000
const NEARLY_ALL = 0.9

/** The reasons why a replay of this log may mislead. */
export function caveats(log: RequestLog, candidates: readonly Candidate[]): string[] {
  return [wholeSeconds(log, candidates), proxies(log)].filter((caveat) => caveat !== undefined)
}

function wholeSeconds(log: RequestLog, candidates: readonly Candidate[]): string | undefined {
  if (!log.wholeSeconds || !candidates.some(({ policies }) => rulesOf(policies).some(isShort))) return undefined
  return (
    'This log tells time in whole seconds, so the requests of one second are replayed as if they came at once. ' +
    'With a window this short or a burst this small, the results are rough. Log milliseconds for exact ones.'
  )
}

/** A bucket with a small burst fills in less than its window. */
function isShort({ window, capacity, limit }: Rule): boolean {
  return limit > 0 && window * Math.min(1, capacity / limit) <= SHORT_MS
}

function proxies(log: RequestLog): string | undefined {
  const more = `If more proxies stand in front of the app, name the real clients with --hops ${log.hops + 1}.`
  if (log.longerLists >= NEARLY_ALL * log.times.length) {
    return `Nearly every X-Forwarded-For goes on to the left of the entry that was taken as the client. ${more}`
  }
  const requests = RequestsByClient.of(log).counts
  const senders: string[] = []
  let others = 0
  for (const [client, key] of log.keys.entries()) {
    if (isPrivateKey(key)) senders.push(key)
    else others += requests[client]
    if (log.times.length - others < NEARLY_ALL * log.times.length) return undefined
  }
  const who = senders.length === 1 ? 'one private address,' : `${figure(senders.length)} private addresses, such as`
  const advice =
    "If that is your proxy or load balancer, name the real clients with --key forwarded, or replay the proxy's own log."
  const share = Math.floor(100 - (100 * others) / log.times.length)
  return `${share}% of the requests come from ${who} ${senders[0]}. ${log.hops > 0 ? more : advice}`
}
