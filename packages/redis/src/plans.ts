import type { Rule } from '@spillway/core/internal'

/** A list of rules, in the form that the script takes. */
export interface PackedPlan {
  /** The rules as they were last packed. */
  rules?: PackedRules
  /** What follows the stem in its keys: one for each rule, in order, then each fixed window's grant, then the further ones. */
  readonly keyEndings: readonly string[]
  /** Whether any rule has a list in `blockFor`. */
  readonly hasLockouts: boolean
  /** Whether it has rules, and each admits a call by adding to one number. */
  readonly isPlain: boolean
}

export interface PackedRules {
  /** Each RULE, as lua/batch.lua reads it. */
  readonly bytes: Buffer
  /** The first and last times that the calendar periods in `bytes` cover. Infinite if there are none. */
  readonly earliest: number
  readonly latest: number
  /** From this time until that, the same periods would be packed again. */
  readonly from: number
  readonly until: number
}

// The terms of a RULE, in order.
const NUMBERS = ['limit', 'window', 'capacity', 'maxWait', 'lease', 'blockFor', 'warmUp'] as const
const FLAGS = ['align', 'calendar'] as const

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
      isPlain:
        rules.length > 0 &&
        rules.every(({ algorithm, maxWait, warmUp }) => algorithm.unitSize && maxWait + warmUp === 0),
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
      bytes: Buffer.concat(rules.map((rule) => packWithLockouts(rule, time))),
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

/** A list in `blockFor` follows its rule, as lua/lockouts.lua reads it. */
function packWithLockouts(rule: Rule, time: number): Buffer {
  if (rule.lockouts === undefined) return pack(rule, time)
  const { forgetAfter, lengths } = rule.lockouts
  const list = Buffer.allocUnsafe((1 + lengths.length) * 8)
  for (const [index, number] of [forgetAfter, ...lengths].entries()) list.writeDoubleLE(number, index * 8)
  return Buffer.concat([pack({ ...rule, blockFor: -lengths.length }, time), list])
}

function pack(rule: Rule, time: number): Buffer {
  const periodEnds = rule.calendar?.edgesAround(time).slice(1) ?? []
  const bytes = Buffer.allocUnsafe(
    rule.algorithmName.length + 1 + (NUMBERS.length + periodEnds.length) * 8 + FLAGS.length,
  )
  let at = bytes.write(`${rule.algorithmName}\0`, 'latin1')
  for (const term of NUMBERS) at = bytes.writeDoubleLE(rule[term], at)
  for (const term of FLAGS) at = bytes.writeUInt8(rule[term] ? 1 : 0, at)
  for (const end of periodEnds) at = bytes.writeDoubleLE(end, at)
  return bytes
}
