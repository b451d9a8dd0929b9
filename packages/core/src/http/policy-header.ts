import { claimName } from '../policies/names.js'
import type { Rule } from '../policies/policy.js'

/** A list of policies as `RateLimit-Policy` states it. */
export interface PolicyHeader {
  readonly draft6: string
  readonly draft10: string
  /** Each policy's name as a Structured Field string, unique in the list. */
  readonly names: readonly string[]
}

/** The largest integer that a Structured Field can hold. */
const LARGEST_INTEGER = 999_999_999_999_999

const CONCURRENT = 'qu="concurrent-requests"'

export function fieldInteger(value: number): string {
  return String(Math.min(value, LARGEST_INTEGER))
}

const described = new WeakMap<readonly Rule[], PolicyHeader>()

/** Most requests have the plan of the one before. */
let latest: { readonly rules: readonly Rule[]; readonly policyHeader: PolicyHeader } | undefined

/** The text is built once for each plan. */
export function policyHeaderOf(rules: readonly Rule[]): PolicyHeader {
  if (latest?.rules === rules) return latest.policyHeader
  const policyHeader = described.get(rules) ?? buildPolicyHeader(rules)
  described.set(rules, policyHeader)
  latest = { rules, policyHeader }
  return policyHeader
}

export function buildPolicyHeader(rules: readonly Rule[]): PolicyHeader {
  const taken = new Set<string>()
  const names = rules.map((rule) => `"${claimName(rule.name, taken).replace(/["\\]/g, '\\$&')}"`)
  const rates = rules.map(overWholeSeconds)

  // Draft 6 allows each quota number once. The longest window implies the others. It cannot state concurrency.
  const windows = new Map<string, number>()
  for (const { quota, seconds } of rates)
    if (seconds > 0) windows.set(quota, Math.max(seconds, windows.get(quota) ?? 0))

  return {
    draft6: Array.from(windows, ([quota, seconds]) => `${quota};w=${seconds}`).join(', '),
    draft10: rates
      .map(({ quota, seconds }, index) => `${names[index]};q=${quota};${seconds > 0 ? `w=${seconds}` : CONCURRENT}`)
      .join(', '),
    names,
  }
}

/** The same rate, over the fewest windows that add up to whole seconds. */
function overWholeSeconds({ limit, window }: Rule): { quota: string; seconds: number } {
  let windows = 1
  while (((window % 1000) * windows) % 1000 !== 0) windows++
  return {
    quota: fieldInteger(limit * windows),
    seconds: Math.min(Math.round((window * windows) / 1000), LARGEST_INTEGER),
  }
}
