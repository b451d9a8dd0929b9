// The store does not know a key's plan, so it comes from --plan, or from the usage that the key has.
import type { Plan } from '@spillway/core'
import { engineOf, type Rule } from '@spillway/core/internal'
import { Option } from 'commander'
import { Mistake } from '../mistake.js'
import { shown } from '../terminal/escape.js'
import { type OwnKinds, type OwnUsage, planOf, readOwnKinds, readOwnUsages } from './own-usage.js'
import type { RunningLimiter } from './running-limiter.js'

/** What events call a customer's own plan. */
const CUSTOM = 'custom'
export const PLAN_EXAMPLE = `--plan '{"algorithm":"fixed-window","limit":1000,"window":"month","anchor":"2026-01-15T00:00:00Z"}'`

export interface PlanFlags {
  readonly plan?: string
  readonly policy?: string
}

export interface KeyPlan {
  readonly label: string
  /** What the limiter takes as `plan`. */
  readonly choice: string | Plan
  /** What the command cannot know about it, as paragraphs. */
  readonly caveats: readonly string[]
  readonly ownKinds: OwnKinds
  /** Empty if the operator gave the plan. */
  readonly ownUsages: readonly OwnUsage[]
}

export function planFlag(): Option {
  return new Option('--plan <name>', "the key's plan, or its own policies as JSON (default: its own, or else base)")
}

export async function keyPlan(running: RunningLimiter, key: string, flags: PlanFlags): Promise<KeyPlan> {
  const ownKinds = await readOwnKinds(running.limiter)
  if (flags.plan !== undefined) return { ...typedPlan(running, flags.plan), caveats: [], ownKinds, ownUsages: [] }
  const ownUsages = await readOwnUsages(running.limiter, ownKinds, key)
  const engine = engineOf(running.limiter)
  const named = engine.plans.all.find((plan) =>
    ownUsages.every((usage) => [...plan.rules, ...engine.planFor(key, plan).rules].some((rule) => wrote(rule, usage))),
  )
  if (named === undefined) {
    const caveat =
      "These are the key's own policies, by the limits stored with its usage, which may be out of date. For others, give --plan."
    return { label: CUSTOM, choice: planOf(ownUsages, flags.policy), caveats: [caveat], ownKinds, ownUsages }
  }
  const caveats =
    ownKinds.rules.length > 0 && ownUsages.length === 0
      ? ['If this key has policies of its own, it has no usage under them, and the figures above are not theirs.']
      : []
  return { label: named.label, choice: named.label, caveats, ownKinds, ownUsages }
}

function wrote({ usageId, limit, capacity }: Rule, usage: OwnUsage): boolean {
  return usageId === usage.usageId && limit === usage.limit && capacity === usage.capacity
}

function typedPlan(running: RunningLimiter, typed: string): Pick<KeyPlan, 'label' | 'choice'> {
  if (!/^\s*[[{]/.test(typed)) {
    const label = running.plan(typed)
    return { label, choice: label }
  }
  try {
    return { label: CUSTOM, choice: JSON.parse(typed) }
  } catch {
    throw new Mistake(`--plan cannot be ${shown(typed)}: it is not JSON. Write it as in ${PLAN_EXAMPLE}.`)
  }
}
