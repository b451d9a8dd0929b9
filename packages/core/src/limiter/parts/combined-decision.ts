import { invalidArgument } from '../../errors.js'
import { refillMsOf } from '../decide.js'
import type { Decision, PolicyUsage } from '../decision.js'
import type { PartCall } from './part.js'

/** The answer to a call that counts against several limits. `settle` takes only 0, which refunds every part. */
export interface CombinedDecision<Name extends string = string> extends Decision {
  /** Each part's own decision. Its `allowed` says whether it alone would have admitted the call. */
  readonly parts: Readonly<Record<Name, Decision>>
}

/** What the whole calls a part's policy. */
export function policyNameIn(part: string, { policies }: Pick<Decision, 'policies'>, policy: string): string {
  return policies.length > 1 ? `${part}.${policy}` : part
}

/** Only its data is enumerable, like any decision's. */
export class Combination implements CombinedDecision {
  readonly allowed: boolean = true
  readonly retryAfterMs: number = 0
  readonly delayMs: number = 0
  readonly blockedMs: number = 0
  readonly policy: string
  readonly limit: number
  readonly remaining: number
  readonly resetMs: number
  readonly policies: PolicyUsage[] = []
  readonly degraded: boolean = false
  readonly wouldDeny: boolean = false
  readonly parts: Record<string, Decision>

  /** `decisions` has one for each part. */
  constructor(parts: readonly PartCall[], decisions: readonly Decision[]) {
    // A part in a dry run says nothing to clients, so it stays out of a whole that does.
    const enforced = parts.some(({ engine }) => !engine.dryRun)
    let tightest = -1
    for (let index = 0; index < parts.length; index++) {
      const { name, engine, cost } = parts[index]
      const decision = decisions[index]
      this.allowed &&= decision.allowed
      this.retryAfterMs = Math.max(this.retryAfterMs, decision.retryAfterMs)
      this.delayMs = Math.max(this.delayMs, decision.delayMs)
      this.degraded ||= decision.degraded
      this.wouldDeny ||= decision.wouldDeny
      if (enforced && engine.dryRun) continue
      this.blockedMs = Math.max(this.blockedMs, decision.blockedMs)
      for (const policy of decision.policies) {
        this.policies.push({ ...policy, name: policyNameIn(name, decision, policy.name) })
      }
      if (tightest < 0 || isTighter(decision, cost, decisions[tightest], parts[tightest].cost)) tightest = index
    }
    if (!this.allowed) {
      this.delayMs = 0
      this.wouldDeny = false
    }
    const { policy, limit, remaining, resetMs } = decisions[tightest]
    this.policy = policyNameIn(parts[tightest].name, decisions[tightest], policy)
    this.limit = limit
    this.remaining = remaining
    this.resetMs = resetMs
    this.parts = Object.fromEntries(parts.map(({ name }, index) => [name, decisions[index]]))
  }

  get settle(): Decision['settle'] {
    return async (cost) => {
      if (cost !== 0) {
        const example = `decision.parts[${JSON.stringify(Object.keys(this.parts)[0])}].settle(cost)`
        throw invalidArgument('cost', cost, `several limits have no one cost; give 0 to refund all, or use ${example}`)
      }
      await Promise.all(Object.values(this.parts).map((part) => part.settle(0)))
    }
  }

  get release(): Decision['release'] {
    return async () => {
      await Promise.all(Object.values(this.parts).map((part) => part.release()))
    }
  }
}

/** On a denial the longer wait is tighter. Otherwise it is the room for fewer calls like this one. */
function isTighter(one: Decision, cost: number, other: Decision, otherCost: number): boolean {
  if (!one.allowed || !other.allowed) return one.retryAfterMs > other.retryAfterMs
  if (one.wouldDeny || other.wouldDeny) return dryWaitOf(one) > dryWaitOf(other)
  const room = roomIn(one, cost)
  const otherRoom = roomIn(other, otherCost)
  return room === otherRoom ? one.remaining < other.remaining : room < otherRoom
}

/** The wait that a dry run keeps out of `retryAfterMs`, or -1 if it admits the call. */
function dryWaitOf(decision: Decision): number {
  if (!decision.wouldDeny) return -1
  const index = decision.policies.findIndex(({ name }) => name === decision.policy)
  return index < 0 ? decision.blockedMs : refillMsOf(decision, index)
}

function roomIn({ remaining }: Decision, cost: number): number {
  return cost === 0 ? Number.POSITIVE_INFINITY : remaining / cost
}
