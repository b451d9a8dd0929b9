import type { Engine } from '../limiter/engine.js'
import type { RuleSet } from '../policies/rule-set.js'
import { warnOnce } from '../warnings.js'

/** Warns if every request costs more than the plan can ever admit. A limit of 0 is meant to admit nothing. */
export function warnIfNeverAdmitted(engine: Engine, plan: RuleSet, cost: number): void {
  const rule = plan.rules.find(({ capacity }) => capacity > 0 && capacity < cost)
  if (rule === undefined) return
  const cause = `"cost" is ${cost}, but policy "${rule.name}" of the ${plan.label} plan holds at most ${rule.capacity}`
  const remedy = 'lower "cost", or raise "limit" or a bucket\'s "burst"'
  warnOnce(engine, 'SPILLWAY_NEVER_ADMITTED', `${cause}, so no request can pass limiter "${engine.name}": ${remedy}.`)
}
