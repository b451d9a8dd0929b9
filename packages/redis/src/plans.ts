import type { Rule } from '@spillway/core/internal'

/** A list of rules, in the form that the script takes. */
export interface PackedPlan {
  /** Each RULE, as lua/batch.lua reads it. */
  readonly bytes: Buffer
  /** What follows the stem in its keys: one for each rule, in order, and then the further ones. */
  readonly keyEndings: readonly string[]
  /** Whether any rule has a list in `blockFor`. */
  readonly hasLockouts: boolean
}

// The terms of a RULE, in order.
const NUMBERS = ['limit', 'window', 'capacity', 'maxWait', 'lease', 'blockFor'] as const
const FLAGS = ['align', 'monthly'] as const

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
      bytes: Buffer.concat(rules.map(packWithLockouts)),
      hasLockouts: rules.some(({ lockouts }) => lockouts),
      keyEndings: [...rules.map(({ usageId }) => usageId), ...rules.flatMap(furtherKeys)],
    }
    packed.set(rules, plan)
  }
  return plan
}

function furtherKeys({ algorithmName, usageId }: Rule): string[] {
  return FURTHER_KEYS[algorithmName]?.map((ending) => usageId + ending) ?? []
}

/** A list in `blockFor` follows its rule, as lua/lockouts.lua reads it. */
function packWithLockouts(rule: Rule): Buffer {
  if (rule.lockouts === undefined) return pack([rule])
  const { forgetAfter, lengths } = rule.lockouts
  const list = Buffer.allocUnsafe((1 + lengths.length) * 8)
  for (const [index, number] of [forgetAfter, ...lengths].entries()) list.writeDoubleLE(number, index * 8)
  return Buffer.concat([pack([{ ...rule, blockFor: -lengths.length }]), list])
}

function pack(rules: readonly Rule[]): Buffer {
  const termBytes = NUMBERS.length * 8 + FLAGS.length
  const bytes = Buffer.allocUnsafe(rules.reduce((size, rule) => size + rule.algorithmName.length + 1 + termBytes, 0))
  let at = 0
  for (const rule of rules) {
    at += bytes.write(`${rule.algorithmName}\0`, at, 'latin1')
    for (const term of NUMBERS) at = bytes.writeDoubleLE(rule[term], at)
    for (const term of FLAGS) at = bytes.writeUInt8(Number(rule[term]), at)
  }
  return bytes
}
