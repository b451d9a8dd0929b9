import { invalidOption } from '../errors.js'
import { isCounted } from '../limiter/decide.js'
import type { Decision, PolicyUsage } from '../limiter/decision.js'
import { type DecisionEvent, type Observer, shielded } from '../limiter/observers.js'
import { checkOptionNames, wholeNumber } from '../options/checks.js'
import { type Duration, duration } from '../options/duration.js'
import { type Alert, AlertSender, type LimitAlert } from './alert-sender.js'
import { overloadEpisodes } from './episodes.js'
import { checkNearAt, nearPolicies } from './nearness.js'

export interface AlertOptions {
  /** Sends the alert on. It is not waited for. */
  notify: (alert: Alert) => unknown
  /** The share of an allowance from which a key counts as near its limit. Default 0.8. */
  nearAt?: number | undefined
  /** How long the same alert is not repeated. Default `'5m'`. */
  cooldown?: Duration | undefined
  /** The most alerts about keys that are sent at once, and in a minute after that. Default 60. */
  maxPerMinute?: number | undefined
}

/**
 * An observer that tells you when a key is near or over its limit, when the store goes down or comes back, and when
 * a shedder is overloaded or has recovered.
 *
 * @example rateLimit({ name: 'api', observers: [alerts({ notify: (alert) => console.warn(alert) })] })
 */
export function alerts(options: AlertOptions): Observer {
  checkOptionNames(options, ['notify', 'nearAt', 'cooldown', 'maxPerMinute'])
  const { notify, cooldown = '5m', maxPerMinute = 60 } = options
  if (typeof notify !== 'function') throw invalidOption('notify', notify, 'give a function that takes an alert')
  const nearAt = checkNearAt(options.nearAt)
  const sender = new AlertSender(
    (alert) => shielded(sender, '"notify"', () => notify(alert)),
    duration('cooldown', cooldown),
    wholeNumber('maxPerMinute', maxPerMinute, 1),
  )

  function raise(type: LimitAlert['type'], event: DecisionEvent, { name, limit, remaining }: PolicyUsage): void {
    const { limiter, key, plan, decision } = event
    const { wouldDeny } = decision
    sender.aboutKey({ type, limiter, policy: name, key, plan, limit, remaining, wouldDeny, suppressed: 0 })
  }

  return {
    decision(event) {
      const { decision } = event
      if (!isCounted(decision)) return
      for (const policy of nearPolicies(decision, nearAt)) raise('near-limit', event, policy)
      for (const policy of denyingPolicies(decision)) raise('over-limit', event, policy)
    },
    storeDown: ({ limiter, error }) => sender.aboutState('store', { type: 'store-down', limiter, error }),
    storeUp: ({ limiter }) => sender.aboutState('store', { type: 'store-up', limiter }),
    workShed: overloadEpisodes((alert) => sender.aboutState('load', alert)),
  }
}

/** A block denies under an empty list too, where the decision stands for the policy. */
function denyingPolicies(decision: Decision): PolicyUsage[] {
  if (decision.allowed && !decision.wouldDeny) return []
  const { policies, policy: name, limit, remaining, resetMs } = decision
  if (policies.length === 0) return [{ name, allowed: false, limit, used: 0, remaining, resetMs }]
  return policies.filter(({ allowed }) => !allowed)
}
