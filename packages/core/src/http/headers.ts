import { invalidOption } from '../errors.js'
import { refillMsOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import { oneOf } from '../options/checks.js'
import type { Rule } from '../policies/policy.js'
import {
  type HeaderWriter,
  LEGACY_LIMIT,
  LEGACY_REMAINING,
  LEGACY_RESET,
  LIMIT,
  POLICY,
  REMAINING,
  RESET,
  USAGE,
} from './header-names.js'
import { REQUESTS, type ShownPart, writePartHeaders } from './openai-headers.js'
import { buildPolicyHeader, fieldInteger, type PolicyHeader, policyHeaderOf } from './policy-header.js'

export type HeaderStyle = 'draft-6' | 'draft-10' | 'legacy' | 'openai'

const STYLES: readonly HeaderStyle[] = ['draft-6', 'draft-10', 'legacy', 'openai']

export interface Styles {
  readonly draft6: boolean
  readonly draft10: boolean
  readonly legacy: boolean
  readonly openai: boolean
}

/** What a response's headers say so far, for a stacked limiter to add to. */
export interface ShownHeaders {
  readonly styles: Styles
  readonly rules: readonly Rule[]
  /** Undefined while `tightest` is the only one, which spares most requests an array. */
  readonly decisions: readonly Decision[] | undefined
  readonly tightest: Decision
  /** Absent while no limiter has had `limits`. */
  readonly parts?: readonly ShownPart[] | undefined
}

/** Undefined if no headers are wanted. */
export function compileStyles(option: unknown = 'draft-6'): Styles | undefined {
  if (option === false) return undefined
  if (option === true)
    throw invalidOption('headers', option, "leave it out for 'draft-6', or give another style or false")
  const chosen = [option].flat().map((style) => oneOf('headers', style, STYLES))
  const styles = {
    draft6: chosen.includes('draft-6'),
    draft10: chosen.includes('draft-10'),
    legacy: chosen.includes('legacy'),
    openai: chosen.includes('openai'),
  }
  if (styles.draft6 && styles.draft10) {
    throw invalidOption('headers', chosen.join(', '), 'the two drafts disagree about RateLimit-Policy, so choose one')
  }
  return chosen.length > 0 ? styles : undefined
}

/** Whole seconds, at least 1: clients take 0 as "at once", or ignore it. Undefined unless waiting can help. */
export function retryAfterSeconds({ allowed, retryAfterMs }: Decision): number | undefined {
  return allowed || retryAfterMs === Number.POSITIVE_INFINITY ? undefined : Math.max(1, seconds(retryAfterMs))
}

/** Sets the rate limit headers, taking in what `earlier` limiters showed. Returns what they show now. */
export function writeHeaders<Response>(
  writer: HeaderWriter<Response>,
  response: Response,
  own: ShownHeaders,
  earlier: ShownHeaders | undefined,
): ShownHeaders {
  const shown = earlier ? stack(earlier, own) : own

  const { tightest } = shown
  const policyHeader = earlier ? buildPolicyHeader(shown.rules) : policyHeaderOf(own.rules)
  const limit = fieldInteger(tightest.limit)
  const remaining = fieldInteger(tightest.remaining)
  const retryAfter = retryAfterSeconds(tightest)

  if (shown.styles.draft6) {
    writer.setHeader(response, LIMIT, limit)
    writer.setHeader(response, REMAINING, remaining)
    writer.setHeader(response, RESET, fieldInteger(retryAfter ?? seconds(tightest.resetMs)))
  }
  if (shown.styles.draft10) writer.setHeader(response, USAGE, draft10Usage(decisionsOf(shown), policyHeader))
  // One response can hold only one draft's form of this field. Draft 10 needs its own, to give the names a meaning.
  const policy = shown.styles.draft10 ? policyHeader.draft10 : shown.styles.draft6 && policyHeader.draft6
  if (policy) writer.setHeader(response, POLICY, policy)
  if (shown.styles.legacy) {
    const resetAt = Date.now() + (retryAfter === undefined ? tightest.resetMs : tightest.retryAfterMs)
    writer.setHeader(response, LEGACY_LIMIT, limit)
    writer.setHeader(response, LEGACY_REMAINING, remaining)
    writer.setHeader(response, LEGACY_RESET, fieldInteger(seconds(resetAt)))
  }
  if (shown.styles.openai) writePartHeaders(writer, response, partsOf(shown))
  return shown
}

function stack(earlier: ShownHeaders, later: ShownHeaders): ShownHeaders {
  return {
    styles: {
      draft6: earlier.styles.draft6 || later.styles.draft6,
      draft10: earlier.styles.draft10 || later.styles.draft10,
      legacy: earlier.styles.legacy || later.styles.legacy,
      openai: earlier.styles.openai || later.styles.openai,
    },
    rules: [...earlier.rules, ...later.rules],
    decisions: [...decisionsOf(earlier), ...decisionsOf(later)],
    tightest: isTighter(later.tightest, earlier.tightest) ? later.tightest : earlier.tightest,
    parts: (earlier.parts || later.parts) && stackParts(partsOf(earlier), partsOf(later)),
  }
}

function isTighter(later: Decision, earlier: Decision): boolean {
  return !later.allowed || later.remaining < earlier.remaining
}

/** Of two parts with one name, the tighter is shown. */
function stackParts(earlier: readonly ShownPart[], later: readonly ShownPart[]): ShownPart[] {
  const byName = new Map<string, ShownPart>()
  for (const part of [...earlier, ...later]) {
    const rival = byName.get(part.headers.limit.name)
    if (!rival || isTighter(part.decision, rival.decision)) byName.set(part.headers.limit.name, part)
  }
  return [...byName.values()]
}

function partsOf({ parts, tightest }: ShownHeaders): readonly ShownPart[] {
  return parts ?? [{ headers: REQUESTS, decision: tightest }]
}

function decisionsOf({ decisions, tightest }: ShownHeaders): readonly Decision[] {
  return decisions ?? [tightest]
}

function draft10Usage(decisions: readonly Decision[], { names }: PolicyHeader): string {
  const items: string[] = []
  for (const decision of decisions) {
    for (const [index, { remaining, resetMs }] of decision.policies.entries()) {
      const refillMs = refillMsOf(decision, index)
      // No wait helps a request that can never pass, but others may pass by the reset.
      const refill = seconds(Number.isFinite(refillMs) ? refillMs : resetMs)
      items.push(`${names[items.length]};r=${fieldInteger(remaining)};t=${fieldInteger(refill)}`)
    }
  }
  return items.join(', ')
}

function seconds(milliseconds: number): number {
  return Math.ceil(milliseconds / 1000)
}
