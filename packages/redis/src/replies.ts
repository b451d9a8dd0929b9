import type { RuleResult, StoreResult } from '@spillway/core/internal'

/** A call's reply: numbers, any of which may have come as text. */
export type Reply = readonly unknown[]

export interface RedisResult extends StoreResult {
  /** For a denial, how long it stays the same but for its countdowns. Otherwise 0. */
  readonly steadyMs: number
}

/** Reads what lua/reply.lua wrote. */
export function toResult(reply: Reply, ruleCount: number): RedisResult {
  let position = 0
  const next = (): number => Number(reply[position++])
  const steadyMs = next()
  const blockedMs = next()
  const ruleResults: RuleResult[] = []
  while (ruleResults.length < ruleCount) {
    ruleResults.push({
      waitMs: next(),
      delayMs: next(),
      remaining: next(),
      resetMs: next(),
      refillMs: next(),
      generation: next(),
      time: next(),
      used: next(),
    })
  }
  const allowed = blockedMs === 0 && ruleResults.every(({ waitMs }) => waitMs === 0)
  return { ruleResults, allowed, blockedMs, degraded: false, steadyMs }
}
