// A policy's own `burst` does not follow its limit, which an operator who raises the limit does not expect.
import type { OverrideScope } from '@spillway/core'
import { engineOf } from '@spillway/core/internal'
import { figure } from '../report/figures.js'
import { shown } from '../terminal/escape.js'
import { planOf, readOwnKinds, readOwnUsages } from './own-usage.js'
import type { PlanRule, RunningLimiter } from './running-limiter.js'

/** A paragraph for each policy whose limit has risen without its burst. `was` and `now` have the same policies. */
export function burstNotes(was: readonly PlanRule[], now: readonly PlanRule[]): string[] {
  return now.flatMap(({ plan, rule }, index) => {
    const before = was[index].rule
    if (rule.burst === 0 || rule.limit <= before.limit) return []
    const inStep = before.limit > 0 ? Math.ceil((before.capacity * rule.limit) / before.limit) : rule.limit
    return (
      `The burst of policy ${rule.name} in plan ${shown(plan)} ${rule.capacity === before.capacity ? 'stayed' : 'is back'} ` +
      `at ${figure(rule.capacity)}, because the policy sets it. ` +
      `To change it too, repeat this command with --burst, such as --burst ${inStep}.`
    )
  })
}

/** Gives the rules of the key's own plan, under the overrides that are in force when it is called. */
export async function ownRules(
  { limiter }: RunningLimiter,
  { key, plan, policy }: OverrideScope,
): Promise<() => PlanRule[]> {
  if (key === undefined || plan !== undefined) return () => []
  const engine = engineOf(limiter)
  const usages = await readOwnUsages(limiter, await readOwnKinds(limiter), key)
  const named = engine.plans.all.flatMap(({ rules }) => rules)
  const isOwn = usages.some(
    ({ usageId, capacity }) => !named.some((rule) => rule.usageId === usageId && rule.burst === capacity),
  )
  const own = engine.plans.resolve(isOwn ? planOf(usages, policy) : [])
  return () => engine.planFor(key, own).rules.map((rule) => ({ plan: own.label, rule }))
}
