import type { RuleResult, StoreResult } from '@spillway/core/internal'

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
const RULE_NUMBERS = 9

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

/** Reads one account's answer, which starts at `start`. */
export function toResult(reply: Reply, ruleCount: number, start = 0): RedisResult {
  const blockedMs = Number(reply[start + 1])
  const ruleResults = new Array<RuleResult>(ruleCount)
  let allowed = blockedMs === 0
  for (let index = 0; index < ruleCount; index++) {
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
    }
  }
  return { ruleResults, allowed, blockedMs, degraded: false, steadyMs: Number(reply[start]) }
}

/** Reads the answers of a call that charged several keys. */
export function toResults(reply: Reply, accounts: readonly { readonly rules: readonly unknown[] }[]): RedisResult[] {
  let start = 0
  return accounts.map(({ rules }) => {
    const result = toResult(reply, rules.length, start)
    start += ACCOUNT_NUMBERS + rules.length * RULE_NUMBERS
    return result
  })
}
