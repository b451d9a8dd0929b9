import type { RuleSet } from './rule-set.js'

/** Past this, all are forgotten. */
const MAX_PLANS = 10_000

/** A point on the way through a plan's options, in the order that they were written. */
class Step {
  /** The plan that ends here. */
  ruleSet: RuleSet | undefined
  /** Nearly always only one option comes next, so the others hang off it in a chain. */
  #option: string | undefined
  #byValue: Map<unknown, Step> | undefined
  #other: Step | undefined

  next(option: string, value: unknown, adds: boolean): Step | undefined {
    if (this.#option === undefined && adds) {
      this.#option = option
      this.#byValue = new Map()
    }
    if (this.#option !== option) {
      if (adds) this.#other ??= new Step()
      return this.#other?.next(option, value, adds)
    }
    const byValue = this.#byValue as Map<unknown, Step>
    if (adds && !byValue.has(value)) byValue.set(value, new Step())
    return byValue.get(value)
  }
}

/**
 * Customers' own plans that have been checked already, found by what they say and not by which object says it. So a
 * fresh object costs a look-up for each option, and one that the caller has changed is never taken for what it was.
 */
export class KnownPlans {
  #start = new Step()
  #count = 0

  get(plan: object): RuleSet | undefined {
    return follow(this.#start, plan, false)?.ruleSet
  }

  set(plan: object, ruleSet: RuleSet): void {
    if (this.#count++ === MAX_PLANS) {
      this.#start = new Step()
      this.#count = 1
    }
    const end = follow(this.#start, plan, true)
    if (end) end.ruleSet = ruleSet
  }
}

/** Undefined for an instance of a class, whose getters this would not see. No option has the names in brackets. */
function follow(start: Step, object: object, adds: boolean): Step | undefined {
  let step: Step | undefined = start
  if (object.constructor === Object) {
    for (const option in object) step = step && followValue(step, option, object[option as keyof object], adds)
    return step
  }
  if (object instanceof Date) return step.next('[time]', object.getTime(), adds)
  if (!Array.isArray(object)) return undefined
  step = step.next('[length]', object.length, adds)
  for (const item of object) step = step && followValue(step, '[item]', item, adds)
  return step
}

function followValue(step: Step, option: string, value: unknown, adds: boolean): Step | undefined {
  if (typeof value !== 'object' || value === null) return step.next(option, value, adds)
  const inside = step.next(option, Step, adds)
  return inside && follow(inside, value, adds)?.next('[end]', Step, adds)
}
