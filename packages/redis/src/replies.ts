import type { Rule, RuleResult, StoreResult } from '@spillway/core/internal'
import { Usage } from '@spillway/core/internal/shared-store'

/** A call's reply: numbers, any of which may have come as text. */
export type Reply = readonly unknown[]

export interface RedisResult extends StoreResult {
  /** For each key of a denied call, how long its answer stays the same but for its countdowns. Otherwise 0. */
  readonly steadyMs: number
}

/** Stands in place of a reply's length, before the text of the call's error. */
const FAILED = -1
// How many numbers lua/reply.lua adds for an account, and for each of its rules.
const ACCOUNT_NUMBERS = 2
const RULE_NUMBERS = 10
/** What lua/plain-call.lua answers for each rule instead. A reply's length tells which form it has. */
const RECEIPT_NUMBERS = 3

/** Splits what lua/main.lua returned into each call's reply, or the text of its error. Redis's time comes before them. */
export function splitReplies(list: readonly unknown[], callCount: number): (Reply | string)[] {
  const replies: (Reply | string)[] = []
  let at = 1
  while (replies.length < callCount) {
    const length = Number(list[at++])
    if (length === FAILED) replies.push(String(list[at++]))
    else {
      replies.push(list.slice(at, at + length))
      at += length
    }
  }
  return replies
}

/** Reads the answer of a call on one key. */
export function toResult(reply: Reply, rules: readonly Rule[]): RedisResult {
  return reply.length === rules.length * RECEIPT_NUMBERS ? fromReceipts(reply, rules, 0) : fromAnswer(reply, rules, 0)
}

/** Reads the answers of a call that charged several keys. */
export function toResults(reply: Reply, accounts: readonly { readonly rules: readonly Rule[] }[]): RedisResult[] {
  const arePlain = reply.length === accounts.reduce((sum, { rules }) => sum + rules.length * RECEIPT_NUMBERS, 0)
  let start = 0
  return accounts.map(({ rules }) => {
    const result = (arePlain ? fromReceipts : fromAnswer)(reply, rules, start)
    start += arePlain ? rules.length * RECEIPT_NUMBERS : ACCOUNT_NUMBERS + rules.length * RULE_NUMBERS
    return result
  })
}

function fromReceipts(reply: Reply, rules: readonly Rule[], start: number): RedisResult {
  const ruleResults = new Array<RuleResult>(rules.length)
  for (let index = 0; index < rules.length; index++) {
    const at = start + index * RECEIPT_NUMBERS
    const usage = new Usage()
    usage.rule = rules[index]
    usage.generation = Number(reply[at])
    usage.time = Number(reply[at + 1])
    usage.used = Number(reply[at + 2])
    usage.measure()
    ruleResults[index] = usage
  }
  return { ruleResults, allowed: true, blockedMs: 0, degraded: false, steadyMs: 0 }
}

function fromAnswer(reply: Reply, rules: readonly Rule[], start: number): RedisResult {
  const blockedMs = Number(reply[start + 1])
  const ruleResults = new Array<RuleResult>(rules.length)
  let allowed = blockedMs === 0
  for (let index = 0; index < rules.length; index++) {
    const at = start + ACCOUNT_NUMBERS + index * RULE_NUMBERS
    const waitMs = Number(reply[at])
    if (waitMs !== 0) allowed = false
    ruleResults[index] = {
      waitMs,
      delayMs: Number(reply[at + 1]),
      remaining: Number(reply[at + 2]),
      resetMs: Number(reply[at + 3]),
      refillMs: Number(reply[at + 4]),
      generation: Number(reply[at + 5]),
      time: Number(reply[at + 6]),
      used: Number(reply[at + 7]),
      usedUnits: Number(reply[at + 8]),
      detail: Number(reply[at + 9]) || undefined,
    }
  }
  return { ruleResults, allowed, blockedMs, degraded: false, steadyMs: Number(reply[start]) }
}
