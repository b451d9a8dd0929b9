import { within } from '../options/checks.js'
import { durationText, secondsWarning } from '../options/duration.js'
import { warnOnce } from '../warnings.js'
import type { Policy, Rule } from './policy.js'

const DURATIONS = ['window', 'blockFor', 'forgetAfter', 'lease', 'maxWait'] as const

/** A plan as it was written, beside the rules that it came to. */
export interface WrittenPlan {
  readonly policies: readonly Policy[]
  readonly rules: readonly Rule[]
  /** Where the policy at `index` stands in the options. */
  readonly pathOf: (index: number) => string
}

/** Warns, once for `subject` and code, of what is valid but seldom meant. `base` is empty for the base plan itself. */
export function warnOfLikelyMistakes(subject: object, plan: WrittenPlan, base: readonly Rule[]): void {
  plan.policies.forEach((policy, index) => {
    for (const option of DURATIONS) {
      const written = policy[option]
      if (written === undefined || typeof written === 'string') continue
      for (const [place, value] of [written].flat().entries()) {
        const name = Array.isArray(written) ? `${option}[${place}]` : option
        const message = secondsWarning(within(plan.pathOf(index), name), value)
        if (message !== undefined) warnOnce(subject, 'SPILLWAY_SHORT_WINDOW', message)
      }
    }
    const rule = plan.rules[index]
    if (policy.window !== undefined || rule.window === 0 || rule.limit === 0) return
    const expected = windowInDoubt(rule, plan.rules, base)
    if (expected === undefined) return
    const baseWindow = expected.calendar?.period ?? durationText(expected.window)
    warnOnce(
      subject,
      'SPILLWAY_PLAN_WITHOUT_WINDOW',
      `"${plan.pathOf(index)}" has no "window", so it admits ${rule.limit} in ${durationText(rule.window)}. ` +
        `A plan does not inherit the base policy's window ('${baseWindow}'): give it a "window" of its own.`,
    )
  })
}

/** A base rule whose window `rule` might have been expected to take. A plan that has all the base's windows is clear. */
function windowInDoubt(rule: Rule, plan: readonly Rule[], base: readonly Rule[]): Rule | undefined {
  const baseHasDefault = base.some(({ window }) => window === rule.window)
  return base.find(({ window }) => window > 0 && !(baseHasDefault && plan.some((other) => other.window === window)))
}
