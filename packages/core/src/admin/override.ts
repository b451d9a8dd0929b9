import { invalidOption } from '../errors.js'
import type { ChangeOptions } from '../options/change-options.js'
import { checkOptionNames, printableName, wholeNumber } from '../options/checks.js'
import type { Duration } from '../options/duration.js'
import type { Rule } from '../policies/policy.js'
import type { Entry } from '../stores/admin-backend.js'
import { idOf } from './entries.js'

export interface OverrideNumbers {
  limit?: number | undefined
  /** Buckets only. Default: the policy's own `burst` if it sets one, else `limit`. */
  burst?: number | undefined
}

/** Whom an override is for. With neither `key` nor `plan`, it is for everyone. */
export interface OverrideScope {
  key?: string | undefined
  /** A name in `plans`, or `'base'` for the base policies. */
  plan?: string | undefined
  /** The policy's name. Required where a plan has several. */
  policy?: string | undefined
}

export interface OverrideOptions extends OverrideScope, ChangeOptions {
  /** It lapses after this long. Default: it stays until it is cleared. */
  for?: Duration | undefined
}

/** An override that has not lapsed or been cleared. Its `policy` is the name under which it was set. */
export interface Override extends Readonly<OverrideScope & OverrideNumbers> {
  readonly setAt: Date
  /** Undefined if it stays until it is cleared. */
  readonly lapsesAt: Date | undefined
  /** Set if it does nothing, since a deploy removed its plan or its policy, or changed the algorithm or the window. */
  readonly inactive?: true
}

/** What an override was set for, as usage ids, which say an algorithm and a window. */
export interface Targets {
  /** For each plan in which it named a policy. The release c0ebefd did not store this. */
  readonly usages?: readonly (readonly [plan: string, usageId: string])[] | undefined
  /** Those of the customers' own policies that it named, as far as calls had brought them. */
  readonly ownUsages?: readonly string[] | undefined
}

export interface StoredOverride extends Readonly<OverrideScope & OverrideNumbers>, Targets {
  readonly entry: Entry
}

export const SCOPE_OPTIONS: readonly string[] = ['key', 'plan', 'policy']
export const LONGEST_KEY = 1024

export function checkNumbers(numbers: OverrideNumbers): OverrideNumbers {
  checkOptionNames(numbers, ['limit', 'burst'])
  const { limit, burst } = numbers
  if (limit === undefined && burst === undefined) throw invalidOption('limit', limit, 'give "limit", "burst" or both')
  return {
    limit: limit === undefined ? undefined : wholeNumber('limit', limit, 0),
    burst: burst === undefined ? undefined : wholeNumber('burst', burst, limit === 0 ? 0 : 1),
  }
}

export function checkScope({ key, plan, policy }: OverrideScope): OverrideScope {
  if (key !== undefined && (typeof key !== 'string' || key.length > LONGEST_KEY)) {
    throw invalidOption('key', key, `give text of up to ${LONGEST_KEY} characters, or leave it out`)
  }
  if (plan !== undefined && typeof plan !== 'string') throw invalidOption('plan', plan, "give a plan's name, or 'base'")
  return { key, plan, policy: policy === undefined ? undefined : printableName('policy', policy) }
}

export function scopeId({ key, plan, policy }: OverrideScope): string {
  return idOf(JSON.stringify([key, plan, policy]))
}

export function textOf({
  key,
  plan,
  policy,
  limit,
  burst,
  usages,
  ownUsages,
}: OverrideScope & OverrideNumbers & Targets): string {
  return JSON.stringify({ key, plan, policy, limit, burst, usages, ownUsages })
}

export function toOverride(stored: OverrideScope & OverrideNumbers & Targets, entry: Entry): StoredOverride {
  const { limit, burst, usages, ownUsages } = stored
  return {
    ...checkScope(stored),
    ...checkNumbers({ limit, burst }),
    usages: usages?.map(([label, usageId]) => [String(label), printableName('usages', usageId)]),
    ownUsages: ownUsages?.map((usageId) => printableName('ownUsages', usageId)),
    entry,
  }
}

export function shownOverride({ key, plan, policy, limit, burst, entry }: StoredOverride, inactive: boolean): Override {
  const lapsesAt = Number.isFinite(entry.expiresAt) ? new Date(entry.expiresAt) : undefined
  return { key, plan, policy, limit, burst, setAt: new Date(entry.writtenAt), lapsesAt, ...(inactive && { inactive }) }
}

/** The rule keeps its name and its usage. */
export function withNumbers(rule: Rule, numbers: OverrideNumbers): Rule {
  const { limit = rule.limit } = numbers
  const burst = (isBucket(rule) && numbers.burst) || rule.burst || limit
  return { ...rule, limit, capacity: limit === 0 ? 0 : burst, warmUp: limit === 0 ? 0 : rule.ownWarmUp }
}

export function isBucket({ algorithm }: Rule): boolean {
  return algorithm.isBucket === true
}
