import type { Rule } from '@spillway/core/internal'
import { type PackedRules, packedPlan, packedRules } from './plans.js'

/** One call of an operation in lua/operations.lua. */
export interface Call {
  readonly operation:
    | 'consume'
    | 'peek'
    | 'settle'
    | 'renew'
    | 'release'
    | 'block'
    | 'penalize'
    | 'unblock'
    | 'grant'
    | 'reset'
    | 'probe'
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

// The sizes of the forms in lua/main.lua and lua/batch.lua, less their text.
const BATCH_BYTES = 20
const RUN_BYTES = 22
const ACCOUNT_BYTES = 33

/**
 * The script's keys and its one argument, in the form that lua/main.lua reads. Each plan is sent once, with the calendar
 * periods around `likelyTime`. The batch does not run if Redis's time is outside those, or past `deadline`.
 */
export function encodeBatch(
  calls: readonly Call[],
  deadline: number,
  likelyTime: number,
): [keys: string[], argument: Buffer] {
  const keys: string[] = []
  const runs: Run[] = []
  const planStarts = new Map<PackedRules, number>()
  let earliest = Number.NEGATIVE_INFINITY
  let latest = deadline
  /** Where each account's plan starts, in the order of the runs. */
  const accountPlans: number[] = []
  let plansEnd = BATCH_BYTES
  for (const call of calls) {
    for (const key of call.keys) keys.push(key)
    if (call.others) for (const other of call.others) for (const key of other.keys) keys.push(key)
    const last = runs.at(-1)
    if (last && areAlike(last.accounts[0], call)) {
      last.count++
      continue
    }
    const run = runOf(call)
    runs.push(run)
    for (const { rules, now } of run.accounts) {
      const plan = packedRules(rules, now === false ? likelyTime : now)
      if (now === false) {
        earliest = Math.max(earliest, plan.earliest)
        latest = Math.min(latest, plan.latest)
      }
      if (!planStarts.has(plan)) {
        planStarts.set(plan, plansEnd)
        plansEnd += plan.bytes.length
      }
      accountPlans.push(planStarts.get(plan) as number)
    }
  }

  // Lua counts positions from 1.
  const bytes = Buffer.allocUnsafe(runs.reduce((size, run) => size + run.bytes, plansEnd))
  bytes.writeUInt32LE(plansEnd + 1, bytes.writeDoubleLE(latest, bytes.writeDoubleLE(earliest)))
  for (const [plan, start] of planStarts) bytes.set(plan.bytes, start)
  let at = plansEnd
  let account = 0
  for (const run of runs) {
    const end = at + run.bytes
    at = bytes.writeUInt8(Number(run.accounts.every(isPlain)), writeText(bytes, run.accounts[0].operation, at))
    for (const number of [run.count, run.accounts.length, run.keys, run.rules, end + 1])
      at = bytes.writeUInt32LE(number, at)
    for (const { rules, keys, now, cost, slot, numbers } of run.accounts) {
      at = bytes.writeUInt32LE(accountPlans[account++] + 1, at)
      at = bytes.writeUInt32LE(keys.length, bytes.writeUInt32LE(rules.length, at))
      at = bytes.writeDoubleLE(cost, bytes.writeDoubleLE(now === false ? Number.NaN : now, at))
      at = bytes.writeUInt32LE(numbers.length, writeText(bytes, slot, at))
      for (const number of numbers) at = bytes.writeDoubleLE(number, at)
    }
  }
  return [keys, bytes]
}

/** Calls that differ only in their keys. The numbers of keys and rules are those of one call. */
interface Run {
  readonly accounts: readonly Call[]
  count: number
  keys: number
  rules: number
  bytes: number
}

function runOf(call: Call): Run {
  const accounts = call.others ? [call, ...call.others] : [call]
  const run = { accounts, count: 1, keys: 0, rules: 0, bytes: RUN_BYTES + call.operation.length }
  for (const { keys, rules, slot, numbers } of accounts) {
    run.keys += keys.length
    run.rules += rules.length
    run.bytes += ACCOUNT_BYTES + slot.length + numbers.length * 8
  }
  return run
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

/** ASCII, ended by a zero. For text this short, a loop is faster than `Buffer.write`. */
function writeText(bytes: Buffer, text: string, at: number): number {
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index)
  bytes[at + text.length] = 0
  return at + text.length + 1
}
