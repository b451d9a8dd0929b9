import type { Receipt } from '../algorithms/algorithm.js'
import { BLOCK_RULE, type Rule } from '../policies/policy.js'
import { talliesOf } from '../policies/tallies.js'
import { LockoutCount } from './lockout-count.js'
import type { Records } from './records.js'
import type { StoreResult } from './result.js'
import type { Usage } from './usage.js'
import { WarmUp } from './warm-up.js'

/** A shared store's answer about one key, and what that call was charged. */
export interface Answer {
  readonly rules: readonly Rule[]
  readonly result: StoreResult
  readonly charged: number
  readonly slotId: string
}

/**
 * Replaces a key's records with what a shared store answered. They keep the store's generation and clock, so the store's
 * receipts hold for them too. `usage` is a working copy to use.
 */
export function remember(records: Records, usage: Usage, answer: Answer, now: number): void {
  const { rules, result, charged, slotId } = answer
  if (result.blockedMs > 0) rememberBlock(records, usage, answer, now)
  else if (records.has(BLOCK_RULE)) records.remove(BLOCK_RULE)

  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index]
    const { algorithm } = rule
    const heard = result.ruleResults[index]
    const found = records.load(usage, rule)
    if (algorithm.resume === undefined) {
      usage.begin(rule, now)
      usage.time = heard.time
      usage.used = heard.used
      usage.detail = heard.detail ?? usage.detail
    } else {
      if (!found || !usage.catchUp(now)) usage.begin(rule, now)
      usage.rule = rule
      algorithm.resume(usage, rule, heard, charged, slotId)
    }
    usage.generation = shortened(heard.generation)
    usage.denied = heard.waitMs > 0
    if (heard.used > 0 || algorithm.lifeMs(usage, rule) > 0) records.save(usage)
    else if (found) records.remove(rule)
    // With no other request admitted, none has counted: the key may have been reset elsewhere.
    if (rule.isTally && rule.usageId.endsWith(':admitted') && heard.usedUnits <= charged) {
      records.remove(talliesOf(rule).counted)
    }
    // An answer does not tell how warm the key is, so this goes by the demand that this process has seen.
    if (rule.warmUp > 0) new WarmUp(records, rule, now).ask(usage, charged, true)
  }
}

/** A shared store's receipt, as it holds for what was remembered. */
export function rememberedReceipt({ generation, time, used }: Receipt): Receipt {
  return { generation: generation < 0 ? generation : shortened(generation), time, used }
}

/** A memory store keeps 30 bits of a generation. */
function shortened(generation: number): number {
  return generation & 0x3fff_ffff
}

function rememberBlock(records: Records, usage: Usage, { rules, result }: Answer, now: number): void {
  const wasBlocked = records.load(usage, BLOCK_RULE) && usage.catchUp(now)
  usage.begin(BLOCK_RULE, now)
  BLOCK_RULE.algorithm.charge(usage, BLOCK_RULE, result.blockedMs, '')
  usage.denied = true
  records.save(usage)
  if (wasBlocked) return
  // Nor does an answer tell the count of lockouts, so this counts those that this process has seen.
  const earners = rules.filter(({ lockouts }, index) => lockouts && result.ruleResults[index].waitMs > 0)
  if (earners.length > 0) new LockoutCount(records).earn(earners, 0, now)
}
