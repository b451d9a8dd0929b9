import { invalidOption } from '../errors.js'
import { reservationOf } from '../limiter/decide.js'
import type { Decision, PolicyUsage } from '../limiter/decision.js'

const UNUSED = { time: 0, used: 0, detail: undefined }

export function checkNearAt(nearAt: unknown = 0.8): number {
  if (typeof nearAt === 'number' && nearAt > 0 && nearAt <= 1) return nearAt
  throw invalidOption('nearAt', nearAt, 'give the share of the allowance, above 0 and up to 1, such as 0.8')
}

/** The policies under which an admitted call leaves at least the share `nearAt` of the allowance used. */
export function nearPolicies(decision: Decision, nearAt: number): PolicyUsage[] {
  if (!decision.allowed || decision.wouldDeny) return []
  const rules = reservationOf(decision)?.rules
  return decision.policies.filter(({ limit, used, remaining }, index) => {
    // `maxWait` may keep a leaky bucket from ever using its whole capacity.
    const rule = rules?.[index]
    // A grant adds to the allowance.
    const whole = Math.max(limit, used + remaining)
    const allowance = rule?.algorithm.spacesCalls && limit > 0 ? rule.algorithm.remaining(UNUSED, rule) : whole
    return (allowance - remaining) / allowance >= nearAt
  })
}
