import type { Outcome, Reading } from '@spillway/core/internal'

/** A call's reply: numbers, any of which may have come as text. */
export type Reply = readonly unknown[]

export interface RedisOutcome extends Outcome {
  /** For a denial, how long it stays the same but for its countdowns. Otherwise 0. */
  readonly steadyMs: number
}

/** Reads what lua/reply.lua wrote. */
export function toOutcome(reply: Reply, ruleCount: number): RedisOutcome {
  let position = 0
  const next = (): number => Number(reply[position++])
  const steadyMs = next()
  const blockedMs = next()
  const readings: Reading[] = []
  while (readings.length < ruleCount) {
    readings.push({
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
  const allowed = blockedMs === 0 && readings.every(({ waitMs }) => waitMs === 0)
  return { readings, allowed, blockedMs, degraded: false, steadyMs }
}
