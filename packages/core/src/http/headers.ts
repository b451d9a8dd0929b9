import { invalidOption } from '../errors.js'
import { type Decision, refillMsOf } from '../limiter/decision.js'
import { oneOf } from '../options/checks.js'
import type { Rule } from '../policies/policy.js'
import {
  type HeaderName,
  LEGACY_LIMIT,
  LEGACY_REMAINING,
  LEGACY_RESET,
  LIMIT,
  POLICY,
  REMAINING,
  RESET,
  USAGE,
} from './header-names.js'
import { describeQuotas, fieldInteger, type Quotas, quotasOf } from './quotas.js'

export type HeaderStyle = 'draft-6' | 'draft-10' | 'legacy'

export interface Styles {
  readonly draft6: boolean
  readonly draft10: boolean
  readonly legacy: boolean
}

/** What a response's headers say so far, for a stacked limiter to add to. */
export interface ShownHeaders {
  readonly styles: Styles
  readonly rules: readonly Rule[]
  /** Undefined while `tightest` is the only one, which spares most requests an array. */
  readonly decisions: readonly Decision[] | undefined
  readonly tightest: Decision
}

export interface HeaderWriter<Response> {
  /** Once the response is answered, it may throw or do nothing. */
  setHeader(response: Response, header: HeaderName, value: string): void
}

/** Undefined if no headers are wanted. */
export function compileStyles(option: unknown = 'draft-6'): Styles | undefined {
  if (option === false) return undefined
  if (option === true)
    throw invalidOption('headers', option, "leave it out for 'draft-6', or give another style or false")
  const chosen = [option].flat().map((style) => oneOf<HeaderStyle>('headers', style, ['draft-6', 'draft-10', 'legacy']))
  const styles = {
    draft6: chosen.includes('draft-6'),
    draft10: chosen.includes('draft-10'),
    legacy: chosen.includes('legacy'),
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
  styles: Styles,
  rules: readonly Rule[],
  decision: Decision,
  earlier: ShownHeaders | undefined,
): ShownHeaders {
  const own: ShownHeaders = { styles, rules, decisions: undefined, tightest: decision }
  const shown = earlier ? stack(earlier, own) : own

  const { tightest } = shown
  const quotas = earlier ? describeQuotas(shown.rules) : quotasOf(rules)
  const limit = fieldInteger(tightest.limit)
  const remaining = fieldInteger(tightest.remaining)
  const retryAfter = retryAfterSeconds(tightest)

  if (shown.styles.draft6) {
    writer.setHeader(response, LIMIT, limit)
    writer.setHeader(response, REMAINING, remaining)
    writer.setHeader(response, RESET, fieldInteger(retryAfter ?? seconds(tightest.resetMs)))
  }
  if (shown.styles.draft10) writer.setHeader(response, USAGE, draft10Usage(decisionsOf(shown), quotas))
  // One response can hold only one draft's form of this field. Draft 10 needs its own, to give the names a meaning.
  const policy = shown.styles.draft10 ? quotas.draft10 : shown.styles.draft6 && quotas.draft6
  if (policy) writer.setHeader(response, POLICY, policy)
  if (shown.styles.legacy) {
    const resetAt = Date.now() + (retryAfter === undefined ? tightest.resetMs : tightest.retryAfterMs)
    writer.setHeader(response, LEGACY_LIMIT, limit)
    writer.setHeader(response, LEGACY_REMAINING, remaining)
    writer.setHeader(response, LEGACY_RESET, fieldInteger(seconds(resetAt)))
  }
  return shown
}

function stack(earlier: ShownHeaders, later: ShownHeaders): ShownHeaders {
  const laterIsTighter = !later.tightest.allowed || later.tightest.remaining < earlier.tightest.remaining
  return {
    styles: {
      draft6: earlier.styles.draft6 || later.styles.draft6,
      draft10: earlier.styles.draft10 || later.styles.draft10,
      legacy: earlier.styles.legacy || later.styles.legacy,
    },
    rules: [...earlier.rules, ...later.rules],
    decisions: [...decisionsOf(earlier), ...decisionsOf(later)],
    tightest: laterIsTighter ? later.tightest : earlier.tightest,
  }
}

function decisionsOf({ decisions, tightest }: ShownHeaders): readonly Decision[] {
  return decisions ?? [tightest]
}

function draft10Usage(decisions: readonly Decision[], { names }: Quotas): string {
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
