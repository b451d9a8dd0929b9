import type { Usage } from '../../accounting/usage.js'
import type { Rule } from '../../policies/policy.js'
import { type Cells, LAYOUT } from './cells.js'

const { ROW, WORDS, FLAGS, NUMBERS, AT, TIME, USED } = LAYOUT

/**
 * The commonest call, decided in place: a token bucket or fixed window that has usage under this very rule, and no
 * delay or block to work out. It does what the ledger would in less time, and answers in `usage`.
 * For any other call it returns false and changes nothing.
 */
export function shortcut(cells: Cells, cell: number, rule: Rule, cost: number, now: number, usage: Usage): boolean {
  const { numbers, words, rules, details } = cells.pageOf(cell)
  const row = cell & ROW
  const start = row * NUMBERS
  const { limit, capacity, algorithmName } = rule
  const isBucket = algorithmName === 'token-bucket'
  const unit = isBucket ? rule.window : 1
  const elapsed = now - numbers[start + AT]
  const time = numbers[start + TIME] + elapsed
  let used = numbers[start + USED] - (isBucket ? elapsed * limit : 0)
  const excess = used - (capacity - cost) * unit

  if (rules[row] !== rule || details?.[row] !== undefined || elapsed < 0 || used <= 0) return false
  if (!isBucket && (algorithmName !== 'fixed-window' || time >= 0)) return false
  if (rule.warmUp > 0 || cost === 0 || cost > capacity || (excess > 0 && rule.maxWait + rule.blockFor > 0)) return false

  if (excess > 0) words[row * WORDS + FLAGS] |= 1
  else {
    used += cost * unit
    numbers[start + AT] = now
    numbers[start + TIME] = time
    numbers[start + USED] = used
  }
  usage.generation = words[row * WORDS + FLAGS] >> 1
  usage.time = time
  usage.used = used
  usage.delayMs = 0
  if (isBucket) {
    const usedUnits = Math.ceil(used / unit)
    const taken = Math.min(usedUnits, capacity)
    usage.usedUnits = usedUnits
    usage.remaining = capacity - taken
    usage.waitMs = excess <= 0 ? 0 : Math.ceil(excess / limit)
    usage.resetMs = Math.ceil(used / limit)
    usage.refillMs = Math.ceil((used - (taken - 1) * unit) / limit)
  } else {
    usage.usedUnits = used
    usage.remaining = used < capacity ? capacity - used : 0
    usage.waitMs = excess <= 0 ? 0 : -time
    usage.resetMs = -time
    usage.refillMs = -time
  }
  return true
}
