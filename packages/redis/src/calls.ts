import type { Rule } from '@spillway/core/internal'
import { listed, small } from './fields.js'
import { packedPlan, packedRules } from './plans.js'

/** One call of an operation in lua/operations.lua. */
export interface Call {
  readonly operation:
    | 'consume'
    | 'peek'
    | 'settle'
    | 'pay'
    | 'renew'
    | 'release'
    | 'block'
    | 'penalize'
    | 'unblock'
    | 'grant'
    | 'reset'
    | 'probe'
    | 'eviction'
  /** What all of `keys` start with. */
  readonly stem: string
  readonly keys: readonly string[]
  readonly rules: readonly Rule[]
  /** A test clock's time. Otherwise Redis's own is used. */
  readonly now: number | false
  readonly cost: number
  /** The call's slot as lua/modules/slots.lua stores it, or empty. */
  readonly slot: string
  /** Whatever else the operation takes. Its function says what. */
  readonly numbers: readonly number[]
  /** The other keys that a `consume` charges, all or none with this one. */
  readonly others?: readonly Call[]
}

/**
 * The script's keys and its one argument, in the form that lua/main.lua reads. A plan goes with the calendar periods
 * around `likelyTime`. The batch does not run if Redis's time is outside those, or past `deadline`.
 */
export function encodeBatch(
  calls: readonly Call[],
  deadline: number,
  likelyTime: number,
): [keys: string[], argument: string] {
  const keys: string[] = []
  let earliest = 0
  let latest = deadline
  let runs = ''
  let runStart = 0
  for (let index = 0; index < calls.length; index++) {
    const call = calls[index]
    const keysBefore = keys.length
    for (const key of call.keys) keys.push(key)
    if (call.others) for (const other of call.others) for (const key of other.keys) keys.push(key)
    if (index + 1 < calls.length && areAlike(call, calls[index + 1])) continue

    // This call ends a run, and its terms stand for them all.
    const accounts = call.others ? [call, ...call.others] : [call]
    let text = ''
    let ruleCount = 0
    for (const account of accounts) {
      const plan = packedRules(account.rules, account.now === false ? likelyTime : account.now)
      if (account.now === false) {
        earliest = Math.max(earliest, plan.earliest)
        latest = Math.min(latest, plan.latest)
      }
      text += encodeAccount(account, plan.text)
      ruleCount += account.rules.length
    }
    runs += `${call.operation}\0${small(accounts.every(isPlain))}${small(index + 1 - runStart)}`
    runs += `${accounts.length}\0${keys.length - keysBefore}\0${ruleCount}\0${text.length}\0${text}`
    runStart = index + 1
  }
  return [keys, `${earliest}\0${latest}\0${runs}`]
}

function encodeAccount({ keys, rules, now, cost, slot, numbers }: Call, plan: string): string {
  const list = listed(numbers)
  const terms = `${keys.length}\0${rules.length}\0${now === false ? '' : now}\0${cost}\0${slot}\0`
  return `${terms}${plan.length}\0${list.length}\0${plan}${list}`
}

/** Whether lua/plain-call.lua should try it. */
function isPlain({ operation, rules, cost }: Call): boolean {
  return operation === 'consume' && cost > 0 && packedPlan(rules).isPlain
}

/** Whether they differ only in their keys, so that the script reads their terms once. */
function areAlike(one: Call, other: Call): boolean {
  return (
    one.operation === other.operation &&
    one.rules === other.rules &&
    one.now === other.now &&
    one.cost === other.cost &&
    one.slot === other.slot &&
    one.numbers === other.numbers &&
    one.others?.length === other.others?.length &&
    (!one.others || one.others.every((account, index) => areAlike(account, (other.others as Call[])[index])))
  )
}
