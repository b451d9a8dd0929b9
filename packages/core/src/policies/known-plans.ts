import { platform } from '../platform.js'
import type { RuleSet } from './rule-set.js'

/** Past this, all are forgotten. */
export const MAX_CUSTOM_PLANS = 10_000

// Symbols, so that no option or value in a plan can pass for one.
const TIME = Symbol('time')
const LENGTH = Symbol('length')
const ITEM = Symbol('item')
const NESTED = Symbol('nested')

/** A point on the way through a plan's options, in the order that they were written. */
class Step {
  /** The plan that ends here. */
  ruleSet: RuleSet | undefined
  /** Nearly always only one option comes next, so the others hang off it in a chain. */
  #option: string | symbol | undefined
  #byValue: Map<unknown, Step> | undefined
  #other: Step | undefined

  next(option: string | symbol, value: unknown, adds: boolean): Step | undefined {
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

  /** Keeps only plain data, since a getter may have told the check something else. */
  set(plan: object, ruleSet: RuleSet): void {
    if (!isPlainData(plan)) return
    if (this.#count++ === MAX_CUSTOM_PLANS) {
      this.#start = new Step()
      this.#count = 1
    }
    const end = follow(this.#start, plan, true)
    if (end) end.ruleSet = ruleSet
  }
}

function follow(start: Step, object: object, adds: boolean): Step | undefined {
  if (Array.isArray(object)) return followList(start, object, adds)
  if (inheritsNothing(object)) return followOptions(start, object, adds)
  return object instanceof Date ? start.next(TIME, object.getTime(), adds) : undefined
}

function followList(start: Step, list: readonly unknown[], adds: boolean): Step | undefined {
  let step = start.next(LENGTH, list.length, adds)
  for (const item of list) step = step && followValue(step, ITEM, item, adds)
  return step
}

/** Undefined if the object has options that are not enumerable, which the check reads and this would not. */
function followOptions(start: Step, object: object, adds: boolean): Step | undefined {
  let step: Step | undefined = start
  let count = 0
  for (const option in object) {
    const value = object[option as keyof object]
    if (value !== undefined) step = step && followValue(step, option, value, adds)
    count++
  }
  return count === Object.getOwnPropertyNames(object).length ? step : undefined
}

function followValue(step: Step, option: string | symbol, value: unknown, adds: boolean): Step | undefined {
  if (typeof value !== 'object' || value === null) return step.next(option, value, adds)
  const inside = step.next(option, NESTED, adds)
  return inside && follow(inside, value, adds)?.next(NESTED, NESTED, adds)
}

function inheritsNothing(object: object): boolean {
  const prototype = Object.getPrototypeOf(object)
  return prototype === Object.prototype || prototype === null
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Date) return true
  if (platform.isProxy(value)) return false
  if (Array.isArray(value)) return value.every(isPlainData)
  const properties = Object.values(Object.getOwnPropertyDescriptors(value))
  return inheritsNothing(value) && properties.every((own) => own.enumerable && !own.get && isPlainData(own.value))
}
