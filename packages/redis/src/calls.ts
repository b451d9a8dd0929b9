import type { Rule } from '@spillway/core/internal'

/** One call of a function in lua/ledger.lua. */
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
export function encodeBatch(calls: readonly Call[]): [keys: string[], argument: string] {
  const allKeys: string[] = []
  const plans: (readonly Rule[])[] = []
  const encoded = calls.map(({ operation, keys, rules, now, argumentsJson }) => {
    for (const key of keys) allKeys.push(key)
    const plan = plans.indexOf(rules) + 1 || plans.push(rules)
    return `["${operation}",${plan},${keys.length},${now},${argumentsJson}]`
  })
  return [allKeys, `[[${plans.map(planText).join()}],[${encoded.join()}]]`]
}

function planText(rules: readonly Rule[]): string {
  let text = planTexts.get(rules)
  if (text === undefined) {
    text = JSON.stringify(
      rules.map(({ algorithmName, limit, window, capacity, maxWait, align, monthly, lease, blockFor }) => ({
        algorithm: algorithmName,
        limit,
        window,
        capacity,
        maxWait,
        // Left out unless set, since Redis parses this on every call.
        align: align || undefined,
        monthly: monthly || undefined,
        lease: lease || undefined,
        blockFor: blockFor || undefined,
      })),
    )
    planTexts.set(rules, text)
  }
  return text
}
