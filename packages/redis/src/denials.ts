import type { StoreResult } from '@spillway/core/internal'
import { sleptMs, type Usage } from '@spillway/core/internal/shared-store'
import { LRUCache } from 'lru-cache'
import type { Call } from './calls.js'
import type { RedisResult } from './replies.js'

const MAX_DENIALS = 10_000
const LONGEST_STEADY_MS = 1000

interface Denial {
  readonly call: Call
  readonly result: RedisResult
  // Redis decided at some moment between these two.
  readonly askedAt: number
  readonly answeredAt: number
  readonly sleptMs: number
}

/**
 * The latest denial of each key, so that a flood from one client barely reaches Redis. A denial is repeated only to
 * the very same call, and only while Redis would give the same answer: a second at most.
 */
export class Denials {
  readonly #byStem = new LRUCache<string, Denial>({ max: MAX_DENIALS })

  /**
   * Any other call may change the key's usage, so it drops the denial. A call of several keys also leaves the answers
   * of those that had room, which only a call `inGroup` may use.
   */
  recall({ stem, rules, cost, now }: Call, inGroup = false): StoreResult | undefined {
    const denial = this.#byStem.size > 0 ? this.#byStem.get(stem) : undefined
    if (denial === undefined) return undefined
    const { call, result, askedAt, answeredAt } = denial
    const realNow = performance.now()
    const elapsed = now === false ? Math.floor(realNow - answeredAt) : now - Number(call.now)
    // Redis's clock is in whole milliseconds, so its moment may be up to one earlier than it seems.
    const steady = realNow - askedAt + 1 < result.steadyMs && elapsed >= 0 && elapsed < result.steadyMs
    const same = call.rules === rules && call.cost === cost && denial.sleptMs === sleptMs()
    if (steady && same && (inGroup || !result.allowed)) return countedDown(result, elapsed)
    this.forget(stem)
    return undefined
  }

  note(call: Call, askedAt: number, result: RedisResult): void {
    if (result.steadyMs === 0) this.forget(call.stem)
    else this.#byStem.set(call.stem, { call, result, askedAt, answeredAt: performance.now(), sleptMs: sleptMs() })
  }

  forget(stem: string): void {
    if (this.#byStem.size > 0) this.#byStem.delete(stem)
  }
}

/** How long one key's answer to a denied call stays the same but for its countdowns, if nobody touches the key. */
export function steadyMsOf(usages: readonly Usage[], blockedMs: number): number {
  let steadyMs = Math.min(LONGEST_STEADY_MS, blockedMs || LONGEST_STEADY_MS)
  for (const usage of usages) {
    const { algorithm, warmUp, blockFor } = usage.rule
    // A slot may come free at any moment. Redis must see each call that warms a key, or that is yet to earn its block.
    if (algorithm.takesSlots || warmUp > 0 || (usage.waitMs > 0 && blockFor > 0 && blockedMs === 0)) return 0
    steadyMs = Math.min(steadyMs, usage.waitMs || steadyMs)
    while (steadyMs > 0 && !isSameAfter(usage, steadyMs - 1)) steadyMs = Math.floor(steadyMs / 2)
  }
  return steadyMs
}

/** Each figure moves only one way, so what is equal at both ends is equal between them. */
function isSameAfter({ rule, time, used, detail, usedUnits, remaining }: Usage, elapsed: number): boolean {
  const { algorithm } = rule
  const later = { time: time + elapsed, used, detail }
  algorithm.advance(later, rule, elapsed)
  const usedLater = algorithm.usedUnits?.(later, rule) ?? later.used
  return usedLater === usedUnits && Math.max(0, algorithm.remaining(later, rule)) === remaining
}

function countedDown(result: StoreResult, elapsed: number): StoreResult {
  const less = (milliseconds: number): number => Math.max(0, milliseconds - elapsed)
  return {
    ...result,
    blockedMs: less(result.blockedMs),
    ruleResults: result.ruleResults.map((ruleResult) => ({
      ...ruleResult,
      waitMs: less(ruleResult.waitMs),
      delayMs: less(ruleResult.delayMs),
      resetMs: less(ruleResult.resetMs),
      refillMs: less(ruleResult.refillMs ?? 0),
    })),
  }
}
