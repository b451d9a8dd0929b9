import { invalidArgument, SpillwayError } from '../../errors.js'
import { printableName } from '../../options/checks.js'
import type { RuleSet } from '../../policies/rule-set.js'
import { checkCallOptions, checkCost, checkKey } from '../arguments.js'
import type { Engine } from '../engine.js'
import { type ConsumeOptions, engineOf, type Limiter } from '../limiter.js'

export const MAX_PARTS = 16

/** One of the limits that a call counts against. */
export interface Part extends ConsumeOptions {
  limiter: Limiter
  key: string
}

/** A part that has been checked. */
export interface PartCall {
  readonly name: string
  readonly engine: Engine
  /** Undefined for a part that is skipped, and so unlimited. */
  readonly key: string | undefined
  readonly plan: RuleSet
  readonly cost: number
}

const PART_OPTIONS = ['limiter', 'key', 'plan', 'cost']

export function checkParts(parts: Readonly<Record<string, Part>>): PartCall[] {
  const names = Object.prototype.toString.call(parts) === '[object Object]' ? Object.keys(parts) : []
  if (names.length > MAX_PARTS) {
    throw invalidArgument('number of parts', names.length, `give at most ${MAX_PARTS}`)
  }
  if (names.length === 0) {
    throw invalidArgument(
      'parts',
      parts,
      `give an object of 1 to ${MAX_PARTS} parts, such as { user: { limiter, key } }`,
    )
  }
  return names.map((name) => inPart(name, () => checkPart(name, parts[name])))
}

function checkPart(name: string, part: Part): PartCall {
  printableName('name', name)
  if (typeof part === 'object' && part !== null && 'consume' in part) {
    throw invalidArgument('part', part, 'that is a limiter; give { limiter, key }')
  }
  checkCallOptions(part, PART_OPTIONS)
  const { limiter, key, plan, cost = 1 } = part
  const engine = engineOf(limiter)
  return { name, engine, key: checkKey(key), plan: engine.plans.resolve(plan), cost: checkCost(cost) }
}

/** Runs `check`, and names the part in any error that it gives. */
export function inPart<Result>(name: string, check: () => Result): Result {
  try {
    return check()
  } catch (error) {
    if (error instanceof SpillwayError) throw new SpillwayError(error.code, `Part "${name}": ${error.message}`)
    throw error
  }
}

/** While any part's limiter waits for its overrides. */
export function loadingOf(parts: readonly PartCall[]): Promise<void> | undefined {
  for (const { engine } of parts) {
    const { loading } = engine
    if (loading) return loading
  }
  return undefined
}

/** Something that each store has one of. The store itself may be behind a Proxy for one limiter and not for another. */
function storeOf({ storeLedger }: Engine): object {
  return storeLedger.shared ? storeLedger.state : storeLedger.clock
}

/** Two parts with one usage would each be asked as if the other were not there. */
export function checkDistinct(parts: readonly PartCall[]): void {
  for (const part of parts) {
    const first = parts.find(
      ({ engine, key }) =>
        key === part.key && storeOf(engine) === storeOf(part.engine) && engine.name === part.engine.name,
    )
    if (first === part || part.key === undefined) continue
    throw new SpillwayError(
      'SPILLWAY_INVALID_ARGUMENT',
      `Parts "${first?.name}" and "${part.name}" have the same key in limiter "${part.engine.name}": ` +
        'make them one part with the sum of their costs, or give them limiters of different names.',
    )
  }
}
