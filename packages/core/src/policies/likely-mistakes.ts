import { within } from '../options/checks.js'
import { secondsWarning } from '../options/duration.js'
import { warnOnce } from '../warnings.js'
import type { Policy } from './policy.js'

const DURATIONS = ['window', 'blockFor', 'forgetAfter', 'lease', 'maxWait'] as const

/** Warns, once for `subject`, of a duration that is valid but seldom meant. `path` says where the policy stands. */
export function warnOfLikelyMistakes(subject: object, policy: Policy, path: string): void {
  for (const option of DURATIONS) {
    const written = policy[option]
    if (written === undefined || typeof written === 'string') continue
    for (const [place, value] of [written].flat().entries()) {
      const name = Array.isArray(written) ? `${option}[${place}]` : option
      const message = secondsWarning(within(path, name), value)
      if (message !== undefined) warnOnce(subject, 'SPILLWAY_SHORT_WINDOW', message)
    }
  }
}
