import type { Rule } from '@spillway/core/internal'
import { type PackedRules, packedRules } from './plans.js'
import { shortcutTerms } from './shortcut.js'

/** The file in lua/modules that has each operation. */
const MODULES = {
  consume: 'consume',
  peek: 'consume',
  pay: 'payment',
  settle: 'operations',
  renew: 'operations',
  release: 'operations',
  block: 'operations',
  penalize: 'operations',
  unblock: 'operations',
  grant: 'operations',
  reset: 'operations',
  storedTerms: 'operations',
  probe: 'server',
  eviction: 'server',
} as const

/** One call of an operation in the script. */
export interface Call {
  readonly operation: keyof typeof MODULES
  /** What all of `keys` start with. */
  readonly stem: string
  readonly keys: readonly string[]
  readonly rules: readonly Rule[]
  /** A test clock's time. Otherwise Redis's own is used. */
  readonly now: number | false
  readonly cost: number
  /** Whatever else the operation reads from its account. */
  readonly more: object | undefined
  /** The other keys that a `consume` charges, all or none with this one. */
  readonly others?: readonly Call[]
}

/** What the script is told of calls that differ only in their keys. */
interface Run extends PackedRules {
  readonly call: Call
  /** For the outline. */
  readonly terms: string
}

/** The next is nearly always the same, and writing it anew would cost a lone call a few percent. */
let lastRun: Run | undefined

/**
 * The script's keys and its one argument, as lua/main.lua reads it. A plan goes with the calendar periods around `likelyTime`. The
 * batch does not run if Redis's time is outside those, or past `deadline`.
 */
export function encodeBatch(
  calls: readonly Call[],
  deadline: number,
  likelyTime: number,
): [keys: string[], argument: string] {
  const keys: string[] = []
  let earliest = 0
  let latest = Math.min(Math.floor(deadline), Number.MAX_SAFE_INTEGER)
  let outline = ''
  let runs = ''
  let runStart = 0
  for (let index = 0; index < calls.length; index++) {
    const call = calls[index]
    const keysBefore = keys.length
    for (const key of call.keys) keys.push(key)
    if (call.others) for (const other of call.others) for (const key of other.keys) keys.push(key)
    if (index + 1 < calls.length && areAlike(call, calls[index + 1])) continue

    // This call ends a run, and its terms stand for them all.
    if (!lastRun || !areAlike(call, lastRun.call) || likelyTime < lastRun.from || likelyTime >= lastRun.until) {
      lastRun = encodeRun(call, likelyTime)
    }
    earliest = Math.max(earliest, lastRun.earliest)
    latest = Math.min(latest, lastRun.latest)
    outline += `,${index + 1 - runStart},${keys.length - keysBefore},${lastRun.terms}`
    runs += runs ? `,${lastRun.json}` : lastRun.json
    runStart = index + 1
  }
  return [keys, `[${earliest},${latest}${outline}]\0[${runs}]`]
}

function encodeRun(call: Call, likelyTime: number): Run {
  const accounts = [call, ...(call.others ?? [])]
  const plans = accounts.map(({ rules, now }) => packedRules(rules, now === false ? likelyTime : now))
  const onRedisTime = plans.filter((_, index) => accounts[index].now === false)
  const bound = (pick: typeof Math.max, name: 'earliest' | 'latest' | 'from' | 'until'): number =>
    pick(...onRedisTime.map((plan) => plan[name]))
  const terms = shortcutTerms(accounts)
  const encoded = accounts.map((account, index) => encodeAccount(account, plans[index].json))
  return {
    call,
    terms: [terms.length, call.now === false ? -1 : call.now, ...terms].join(),
    json: [
      '{"module":"',
      MODULES[call.operation],
      '","operation":"',
      call.operation,
      '","accounts":[',
      encoded,
      ']}',
    ].join(''),
    earliest: bound(Math.max, 'earliest'),
    latest: bound(Math.min, 'latest'),
    from: bound(Math.max, 'from'),
    until: bound(Math.min, 'until'),
  }
}

function encodeAccount({ keys, now, cost, more }: Call, rules: string): string {
  const rest = more === undefined && now === false ? '}' : `,${JSON.stringify({ now, ...more }).slice(1)}`
  return `{"keyCount":${keys.length},"cost":${cost},"rules":${rules}${rest}`
}

/** Whether they differ only in their keys, so that the script reads their terms once. */
function areAlike(one: Call, other: Call): boolean {
  return (
    one.operation === other.operation &&
    one.rules === other.rules &&
    one.now === other.now &&
    one.cost === other.cost &&
    one.more === other.more &&
    one.keys.length === other.keys.length &&
    one.others?.length === other.others?.length &&
    (!one.others || one.others.every((account, index) => areAlike(account, (other.others as Call[])[index])))
  )
}
