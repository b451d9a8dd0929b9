import type { Rule } from '@spillway/core/internal'
import type { Call } from './calls.js'

// The kinds of key that lua/modules/shortcut.lua knows. The last three must be missing.
const BUCKET = 1
const COUNTER = 2
const WINDOW = 3
const ALIGNED_WINDOW = 4
const CALENDAR_WINDOW = 5
const OTHER = 6
const BLOCK = 7
const EARNED_BLOCK = 8

/** What the script's shortcut needs to know of each of a call's keys. Empty if the call is not for the shortcut. */
export function shortcutTerms(accounts: readonly Call[]): number[] {
  const terms: number[] = []
  for (const { operation, rules, cost, keys, now } of accounts) {
    if (operation !== 'consume' || cost === 0 || now !== accounts[0].now) return []
    for (const rule of rules) {
      const own = cost > rule.capacity || rule.warmUp > 0 ? undefined : termsOf(rule, cost)
      if (own === undefined) return []
      terms.push(...own)
    }
    for (let index = rules.length; index < keys.length - 1; index++) terms.push(OTHER)
    terms.push(rules.some(({ blockFor }) => blockFor > 0) ? EARNED_BLOCK : BLOCK)
  }
  return accounts.some(({ rules }) => rules.length > 0) ? terms : []
}

/** The kind, the terms that are stored, what the call adds, and a bucket's highest level or else the window. */
function termsOf(rule: Rule, cost: number): number[] | undefined {
  const { algorithmName, limit, capacity, window, maxWait, align, calendar } = rule
  const parts = cost * window
  switch (algorithmName) {
    case 'token-bucket':
      return [BUCKET, limit, capacity, parts, capacity * window + maxWait * limit]
    case 'leaky-bucket':
      return [BUCKET, limit, capacity, parts, Math.min(capacity * window, maxWait * limit + parts)]
    case 'fixed-window':
      return [calendar ? CALENDAR_WINDOW : align ? ALIGNED_WINDOW : WINDOW, limit, capacity, cost, window]
    case 'sliding-window-counter':
      return [COUNTER, limit, capacity, cost, window]
    default:
      return undefined
  }
}
