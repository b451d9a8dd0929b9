import { invalidOption, type SpillwayError } from '../errors.js'
import { oneOf, within } from '../options/checks.js'
import { durationText } from '../options/duration.js'
import { ALGORITHM_NAMES, POLICY_OPTIONS, type Policy, type Rule, takesOption } from './policy.js'

const BUCKET_OPTIONS = ['burst', 'maxWait', 'warmUp'] as const

/** The window of a limiter's base policies, for each policy of a plan that has none. */
export class BaseWindow {
  /** Each window as an option would give it. A `concurrency` policy has none. */
  readonly #windows: readonly string[]
  readonly #aligned: boolean
  readonly #calendar: Pick<Policy, 'timeZone' | 'anchor'> | undefined

  /** `rules` has one for each of `policies`. */
  constructor(policies: readonly Policy[], rules: readonly Rule[]) {
    const timed = rules.filter(({ window }) => window > 0)
    this.#windows = [...new Set(timed.map(({ calendar, window }) => calendar?.period ?? durationText(window)))]
    this.#aligned = timed.some(({ align }) => align)
    const periodic = policies.find((_, index) => rules[index].calendar)
    if (periodic === undefined) return
    const { timeZone, anchor } = periodic
    // A copy, since the caller may change its Date later.
    this.#calendar = { timeZone, anchor: typeof anchor === 'object' ? new Date(anchor) : anchor }
  }

  /** The policy with the base's window, or as it is if it needs none. `path` says where it stands, for errors. */
  lendTo(policy: Policy, path: string): Policy {
    if (policy.window !== undefined || this.#windows.length === 0) return policy
    const { algorithm: spelling = this.#calendar ? 'fixed-window' : 'token-bucket' } = policy
    const algorithm = oneOf(within(path, 'algorithm'), spelling, ALGORITHM_NAMES)
    if (!takesOption(algorithm, 'window')) return policy
    const obstacle = this.#obstacle(policy, algorithm === 'fixed-window')
    // A limit of 0 denies every call in any window.
    if (obstacle && policy.limit === 0) return policy
    if (obstacle) throw needsWindow(path, obstacle)

    const lent: Policy = { window: this.#windows[0] }
    if (this.#calendar) Object.assign(lent, { algorithm }, this.#calendar)
    else if (this.#aligned && takesOption(algorithm, 'align')) lent.align = true
    // Read one by one, since spreading would miss the getters of a class.
    const own = POLICY_OPTIONS.map((option) => [option, policy[option as keyof Policy]])
    return Object.fromEntries([...Object.entries(lent), ...own].filter(([, value]) => value !== undefined))
  }

  #obstacle(policy: Policy, isFixedWindow: boolean): string | undefined {
    const windows = this.#windows.map((window) => `'${window}'`).join(', ')
    if (this.#windows.length > 1) return `the base policies have several (${windows})`
    if (!this.#calendar) return undefined
    const clash = !isFixedWindow
      ? 'algorithm'
      : policy.align === false
        ? 'align'
        : BUCKET_OPTIONS.find((option) => policy[option] !== undefined)
    return clash && `the base's calendar period, ${windows}, does not go with this policy's "${clash}"`
  }
}

/** The error for a policy that cannot take the base's window. */
export function needsWindow(path: string, reason: string): SpillwayError {
  return invalidOption(within(path, 'window'), undefined, `give this policy a "window" of its own, since ${reason}`)
}
