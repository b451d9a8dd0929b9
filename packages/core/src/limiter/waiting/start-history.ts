import { Usage } from '../../accounting/usage.js'
import type { Rule } from '../../policies/policy.js'
import { clock } from './steady-clock.js'
import type { Turn } from './turn.js'

/** Timers are up to this late when nothing stalls. A bucket ignores that much, or each call would lose it some rate. */
const TIMER_LATENESS_MS = 3
/** A start that is later than this follows a stall, and the spacing begins afresh from it. */
const STALL_MS = 10
/** The store rounds its times and delays to whole milliseconds. */
const ROUNDING_MS = 2

/**
 * One key's usage, counted at the times when work really started in this process.
 *
 * The store counts a call when it admits it. If the work starts 300 ms late, the store has room again 300 ms too soon,
 * and this history holds the next call back. It makes up for lateness and nothing else: where it would hold a call for
 * longer than earlier ones were late, the store knows of something that it does not, such as a reset elsewhere.
 */
export class StartHistory {
  readonly #meters = new Map<string, Meter>()
  /** The most that a start came after the time for which the store counted it. */
  #latenessMs = 0
  /** A call that started after its window had ended is missing from the store's count of the next, until this time. */
  #miscountedUntil = 0
  #emptyAt = 0

  /** When the call may start. */
  readyAt(turn: Turn, now: number): number {
    return Math.max(turn.dueAt, Math.min(this.#roomAt(turn, now), this.#latestFor(turn)))
  }

  /** Counts a call that starts now. Returns a function that takes some of its cost off again. */
  add(turn: Turn, now: number): (refund: number) => void {
    const { plan, cost, decision, askedAt } = turn
    const readyAt = this.readyAt(turn, now)
    const outdated = this.#roomAt(turn, now) > Math.max(now, this.#latestFor(turn)) + ROUNDING_MS
    if (outdated || now > this.#emptyAt) {
      this.#meters.clear()
      this.#latenessMs = 0
    }
    // A list's delay is that of its slowest policy. The others counted the call when it was admitted.
    const countedAt = outdated ? readyAt : askedAt + (plan.rules.length === 1 ? decision.delayMs : 0)
    this.#latenessMs = Math.max(this.#latenessMs, now - countedAt)

    const refunds = plan.rules.map((rule, index) => {
      const meter = this.#meterOf(rule)
      if (meter === undefined) return undefined
      const windowEndsAt =
        askedAt + (rule.algorithm.windowLeftMs?.(rule, decision.policies[index].resetMs) ?? Number.POSITIVE_INFINITY)
      const refund = meter.add(rule, cost, now, readyAt, windowEndsAt)
      this.#emptyAt = Math.max(this.#emptyAt, meter.emptyAt)
      if (now >= windowEndsAt) {
        // Only a later call's answer tells when the store's next period ends.
        const nextPeriodEndsBy = rule.calendar ? now + rule.window : 0
        this.#miscountedUntil = Math.max(this.#miscountedUntil, meter.emptyAt, nextPeriodEndsBy)
      }
      return refund
    })
    return (units) => {
      for (const refund of refunds) refund?.(units)
    }
  }

  #roomAt({ plan, cost }: Turn, now: number): number {
    return Math.max(0, ...plan.rules.map((rule) => this.#meters.get(rule.usageId)?.roomAt(rule, cost, now) ?? 0))
  }

  #latestFor({ dueAt }: Turn): number {
    return Math.max(dueAt + this.#latenessMs, this.#miscountedUntil)
  }

  /** A slot is held from before the start until after the end, so `concurrency` needs no meter. */
  #meterOf({ usageId, algorithm }: Rule): Meter | undefined {
    if (algorithm.takesSlots) return undefined
    const meter = this.#meters.get(usageId) ?? (algorithm.isBucket ? new BucketMeter() : new WindowMeter())
    this.#meters.set(usageId, meter)
    return meter
  }
}

/** The starts under one rule. */
interface Meter {
  readonly emptyAt: number
  /** When there is room for `cost`: a time in the past if there is now. */
  roomAt(rule: Rule, cost: number, now: number): number
  add(rule: Rule, cost: number, now: number, readyAt: number, windowEndsAt: number): (refund: number) => void
}

/** Keeps fractions of a millisecond, since several calls may be due within one. */
class BucketMeter implements Meter {
  emptyAt = 0

  roomAt(rule: Rule, cost: number): number {
    return this.emptyAt - (rule.algorithm.spacesCalls ? 0 : drainMs(rule, rule.capacity - cost))
  }

  add(rule: Rule, cost: number, now: number, readyAt: number): (refund: number) => void {
    const startedAt = now - readyAt > STALL_MS ? now : Math.max(readyAt, now - TIMER_LATENESS_MS)
    this.emptyAt = Math.max(this.emptyAt, startedAt) + drainMs(rule, cost)
    return (units) => {
      if (rule.algorithm.refund) this.emptyAt -= drainMs(rule, units)
    }
  }
}

function drainMs({ limit, window }: Rule, units: number): number {
  return (units * window) / limit
}

class WindowMeter implements Meter {
  emptyAt = 0
  readonly #usage = new Usage()
  /** Aligned windows begin by the date. */
  readonly #aheadMs = clock.aheadMs

  roomAt(rule: Rule, cost: number, now: number): number {
    const usage = this.#usageAt(rule, now)
    usage.ask(cost)
    return usage.waitMs > 0 ? now + usage.waitMs : 0
  }

  add(rule: Rule, cost: number, now: number, _readyAt: number, windowEndsAt: number): (refund: number) => void {
    const usage = this.#usageAt(rule, now)
    // The store says when a period ends: its clock may differ, or the window may have opened under another anchor.
    if (rule.calendar && now < windowEndsAt) usage.time = now - windowEndsAt
    rule.algorithm.charge(usage, rule, cost, '')
    this.emptyAt = now + rule.algorithm.lifeMs(usage, rule)
    const receipt = { generation: usage.generation, time: usage.time, used: usage.used }
    return (units) => {
      if (usage.generation === receipt.generation) rule.algorithm.refund?.(usage, rule, units, receipt, false)
    }
  }

  #usageAt(rule: Rule, now: number): Usage {
    const usage = this.#usage
    const date = now - this.#aheadMs
    if (now >= this.emptyAt || !usage.catchUp(date)) usage.begin(rule, date)
    usage.adopt(rule)
    return usage
  }
}
