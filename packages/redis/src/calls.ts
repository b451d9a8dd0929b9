import type { Rule } from '@spillway/core/internal'

/** One call of a function in lua/operations. */
export interface Call {
  readonly operation: 'consume' | 'peek' | 'settle' | 'renew' | 'release' | 'block' | 'reset' | 'probe'
  /** What all of `keys` start with. */
  readonly stem: string
  readonly keys: readonly string[]
  readonly rules: readonly Rule[]
  /** A test clock's time. Otherwise Redis's own is used. */
  readonly now: number | false
  /** The function's arguments, as JSON separated by commas. */
  readonly argumentsJson: string | number
}

const planTexts = new WeakMap<readonly Rule[], string>()

/** The script's keys and its one argument, in the form that lua/main.lua describes. */
export function encodeBatch(calls: readonly Call[], deadline: number | false): [keys: string[], argument: string] {
  const allKeys: string[] = []
  const runs: string[] = [`${deadline}`]
  let count = 0
  calls.forEach((call, index) => {
    const { operation, keys, rules, now, argumentsJson } = call
    for (const key of keys) allKeys.push(key)
    count++
    if (index + 1 < calls.length && areAlike(call, calls[index + 1])) return
    runs.push(`[${count},${keys.length},"${operation}",${planText(rules)},${now},${argumentsJson}]`)
    count = 0
  })
  return [allKeys, `[${runs.join()}]`]
}

function areAlike(one: Call, other: Call): boolean {
  return (
    one.operation === other.operation &&
    one.rules === other.rules &&
    one.now === other.now &&
    one.argumentsJson === other.argumentsJson
  )
}

function planText(rules: readonly Rule[]): string {
  let text = planTexts.get(rules)
  if (text === undefined) {
    text = JSON.stringify(rules.map(ruleFields))
    planTexts.set(rules, text)
  }
  return text
}

/** In the order that lua/call.lua reads. The rare terms are left off if none is set, since Redis parses this each time. */
function ruleFields({ algorithmName, limit, window, capacity, ...rule }: Rule): unknown[] {
  const rare = [rule.align, rule.monthly, rule.maxWait, rule.lease, rule.blockFor]
  return [algorithmName, limit, window, capacity, ...(rare.some(Boolean) ? rare.map((term) => term || false) : [])]
}
