import { BlockList, isIP } from 'node:net'
import type { Rule } from '@spillway/core/internal'
import { rulesOf } from '../candidates/rules.js'
import type { RequestLog } from '../logs/request-log.js'
import { RequestsByClient } from './requests-by-client.js'
import type { Candidate } from './result.js'

/** Up to this length, an error of one second is a tenth or more. */
const SHORT_MS = 10_000
const NEARLY_ALL = 0.9
/** Private, shared, link-local and loopback ranges. The key of `::1` is its subnet, `::/56`. */
const PRIVATE_RANGES = [
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::/127',
  'fc00::/7',
  'fe80::/10',
]

/** The reasons why a replay of this log may mislead. */
export function caveats(log: RequestLog, candidates: readonly Candidate[]): string[] {
  return [wholeSeconds(log, candidates), oneProxy(log)].filter((caveat) => caveat !== undefined)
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

function oneProxy(log: RequestLog): string | undefined {
  const requests = RequestsByClient.of(log).counts
  const client = requests.findIndex((count) => count >= NEARLY_ALL * log.times.length)
  if (client < 0) return undefined
  const address = log.keys[client].replace(/^ip:|\/\d+$/g, '')
  if (!isPrivate(address)) return undefined
  return (
    `${Math.floor((100 * requests[client]) / log.times.length)}% of the requests come from one private address, ` +
    `${log.keys[client]}. If that is your proxy or load balancer, name the real clients with --key forwarded, ` +
    "or replay the proxy's own log."
  )
}

function isPrivate(address: string): boolean {
  if (isIP(address) === 0) return false
  const familyOf = (text: string): 'ipv4' | 'ipv6' => (isIP(text) === 4 ? 'ipv4' : 'ipv6')
  const ranges = new BlockList()
  for (const [network, bits] of PRIVATE_RANGES.map((range) => range.split('/'))) {
    ranges.addSubnet(network, Number(bits), familyOf(network))
  }
  return ranges.check(address, familyOf(address))
}
