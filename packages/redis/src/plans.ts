import type { Rule } from '@spillway/core/internal'

/** A list of rules, in the form that the script takes. */
export interface PackedPlan {
  /** The rules as they were last packed. */
  rules?: PackedRules
  /** What follows the stem in its keys: one for each rule, in order, then each fixed window's grant, then the further ones. */
  readonly keyEndings: readonly string[]
  /** Whether any rule has a list in `blockFor`. */
  readonly hasLockouts: boolean
}

export interface PackedRules {
  readonly json: string
  /** The first and last times that the calendar periods in `json` cover. Infinite if there are none. */
  readonly earliest: number
  readonly latest: number
  /** From this time until that, the same periods would be packed again. */
  readonly from: number
  readonly until: number
}

/** The keys that an algorithm keeps beside its usage's own, by what it adds to that key's name. */
const FURTHER_KEYS: Partial<Record<Rule['algorithmName'], readonly string[]>> = {
  'sliding-window': [':refunds'],
}

export const NO_RULES: readonly Rule[] = []

const packed = new WeakMap<readonly Rule[], PackedPlan>()

export function packedPlan(rules: readonly Rule[]): PackedPlan {
  let plan = packed.get(rules)
  if (plan === undefined) {
    plan = {
      hasLockouts: rules.some(({ lockouts }) => lockouts),
      keyEndings: [...rules.map(({ usageId }) => usageId), ...rules.flatMap(grantKeys), ...rules.flatMap(furtherKeys)],
    }
    packed.set(rules, plan)
  }
  return plan
}

/** The rules, each calendar with the period that holds `time` and the one on either side. */
export function packedRules(rules: readonly Rule[], time: number): PackedRules {
  const plan = packedPlan(rules)
  if (plan.rules === undefined || time < plan.rules.from || time >= plan.rules.until) {
    const edges = rules.flatMap(({ calendar }) => (calendar ? [calendar.edgesAround(time)] : []))
    const nth = (index: number): number[] => edges.map((four) => four[index])
    plan.rules = {
      json: JSON.stringify(rules.map((rule) => pack(rule, plan, time))),
      earliest: Math.max(...nth(0)),
      from: Math.max(...nth(1)),
      until: Math.min(...nth(2)),
      latest: Math.min(...nth(3)) - 1,
    }
  }
  return plan.rules
}

function grantKeys({ algorithm, usageId }: Rule): string[] {
  return algorithm.grant ? [`${usageId}:grant`] : []
}

function furtherKeys({ algorithmName, usageId, warmUp }: Rule): string[] {
  if (warmUp > 0) return [`${usageId}:warm`]
  return FURTHER_KEYS[algorithmName]?.map((ending) => usageId + ending) ?? []
}

/** What does not apply is left out, since Lua takes 0 for true. `grantKey` counts the account's keys from 1. */
function pack(rule: Rule, { keyEndings }: PackedPlan, time: number): object {
  const { algorithmName, algorithm, limit, window, capacity, calendar, lockouts } = rule
  return {
    algorithm: `algorithms/${algorithmName}`,
    limit,
    window,
    capacity,
    maxWait: algorithm.isBucket ? rule.maxWait : undefined,
    lease: rule.lease || undefined,
    warmUp: rule.warmUp || undefined,
    align: rule.align || undefined,
    periodEnds: calendar?.edgesAround(time).slice(1),
    grantKey: algorithm.grant ? keyEndings.indexOf(`${rule.usageId}:grant`) + 1 : undefined,
    blockFor: rule.blockFor || undefined,
    lockouts,
  }
}
