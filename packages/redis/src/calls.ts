import type { Rule } from '@spillway/core/internal'
import { packedPlan } from './plans.js'

/** One call of lua/consume.lua, or of a function in lua/operations. */
export interface Call {
  readonly operation: 'consume' | 'peek' | 'settle' | 'renew' | 'release' | 'block' | 'reset' | 'probe'
  /** What all of `keys` start with. */
  readonly stem: string
  readonly keys: readonly string[]
  readonly rules: readonly Rule[]
  /** A test clock's time. Otherwise Redis's own is used. */
  readonly now: number | false
  readonly cost: number
  /** The call's slot as lua/algorithms/slots.lua stores it, or empty. */
  readonly slot: string
  /** Whatever else the operation takes. Its file says what. */
  readonly numbers: readonly number[]
  /** The other keys that a `consume` charges, all or none with this one. */
  readonly others?: readonly Call[]
}

// The sizes of the forms in lua/main.lua, less their text.
const BATCH_BYTES = 12
const RUN_BYTES = 9
const ACCOUNT_BYTES = 29

/** The script's keys and its one argument, in the form that lua/main.lua reads. Each plan is sent once. */
export function encodeBatch(calls: readonly Call[], deadline: number): [keys: string[], argument: Buffer] {
  const keys: string[] = []
  const plans: (readonly Rule[])[] = []
  let size = BATCH_BYTES
  const include = (account: Call): void => {
    size += ACCOUNT_BYTES + account.slot.length + account.numbers.length * 8
    if (plans.includes(account.rules)) return
    plans.push(account.rules)
    size += packedPlan(account.rules).bytes.length
  }
  const runs: { call: Call; count: number }[] = []
  for (const call of calls) {
    for (const key of call.keys) keys.push(key)
    if (call.others) for (const other of call.others) for (const key of other.keys) keys.push(key)
    const run = runs.at(-1)
    if (run && areAlike(run.call, call)) {
      run.count++
      continue
    }
    runs.push({ call, count: 1 })
    size += RUN_BYTES + call.operation.length
    include(call)
    call.others?.forEach(include)
  }

  const bytes = Buffer.allocUnsafe(size)
  let at = bytes.writeUInt32LE(plans.length, bytes.writeDoubleLE(deadline))
  for (const rules of plans) at += packedPlan(rules).bytes.copy(bytes, at)
  const writeAccount = ({ rules, keys, now, cost, slot, numbers }: Call): void => {
    at = bytes.writeUInt32LE(plans.indexOf(rules) + 1, at)
    at = bytes.writeUInt32LE(keys.length, at)
    at = bytes.writeDoubleLE(now === false ? Number.NaN : now, at)
    at = bytes.writeDoubleLE(cost, at)
    at = bytes.writeUInt32LE(numbers.length, writeText(bytes, slot, at))
    for (const number of numbers) at = bytes.writeDoubleLE(number, at)
  }
  for (const { call, count } of runs) {
    at = bytes.writeUInt32LE(count, writeText(bytes, call.operation, at))
    at = bytes.writeUInt32LE(1 + (call.others?.length ?? 0), at)
    writeAccount(call)
    call.others?.forEach(writeAccount)
  }
  return [keys, bytes]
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
    !one.others &&
    !other.others
  )
}

/** ASCII, ended by a zero. For text this short, a loop is faster than `Buffer.write`. */
function writeText(bytes: Buffer, text: string, at: number): number {
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index)
  bytes[at + text.length] = 0
  return at + text.length + 1
}
