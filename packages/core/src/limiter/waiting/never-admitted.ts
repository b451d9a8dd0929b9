import { SpillwayError } from '../../errors.js'
import type { Rule } from '../../policies/policy.js'
import { isCounted } from '../decide.js'
import type { Decision } from '../decision.js'
import type { WaitingPart } from './waiting-part.js'

/** A fixed window is left to the store, which alone knows the key's grants. */
export function checkCanPass({ name, plan, cost }: Pick<WaitingPart, 'name' | 'plan' | 'cost'>): void {
  const tooSmall = plan.rules.find((rule) => cost > rule.capacity && !rule.algorithm.grant)
  if (tooSmall) throw neverAdmitted(tooSmall, cost, name)
}

export function needsGrant({ scheduler, plan, cost }: WaitingPart): boolean {
  return !scheduler.source.dryRun && plan.rules.some((rule) => cost > rule.capacity)
}

/** The error for a denial that no wait would lift. */
export function finalRefusal(parts: readonly WaitingPart[], decisions: readonly Decision[]): SpillwayError | undefined {
  const isShut = (decision: Decision, index: number): boolean =>
    !decision.allowed && !isCounted(decision) && parts[index].scheduler.source.closed
  if (decisions.some(isShut)) {
    return new SpillwayError('SPILLWAY_STORE_DOWN', `The store is closed, and "onStoreError" is 'deny'.`)
  }
  const at = decisions.findIndex(({ retryAfterMs }) => retryAfterMs === Number.POSITIVE_INFINITY)
  if (at < 0) return undefined
  const { name, plan, cost } = parts[at]
  const tooSmall = plan.rules.find((rule, index) => cost > rule.capacity && !decisions[at].policies[index].allowed)
  return tooSmall && neverAdmitted(tooSmall, cost, name)
}

export function neverAdmitted({ name, capacity }: Rule, cost: number, part?: string): SpillwayError {
  const where = part === undefined ? '' : `Part "${part}": `
  const message = `${where}A cost of ${cost} can never pass policy "${name}", which holds ${capacity}`
  return new SpillwayError('SPILLWAY_NEVER_ADMITTED', `${message}: lower the cost, or raise the limit.`)
}
