import { type ChangeOptions, checkChangeOptions } from '../options/change-options.js'
import { oneOf } from '../options/checks.js'
import type { Entry } from '../stores/admin-backend.js'

const ACTIONS = ['override', 'clearOverride', 'block', 'unblock', 'reset', 'grant'] as const

/** What a change was about, just before or just after it. Each action has only its own fields. */
export interface ChangedState {
  /** `override` and `clearOverride`: the override's scope and numbers. `grant` also has `policy`. */
  readonly plan?: string | undefined
  readonly policy?: string | undefined
  readonly limit?: number | undefined
  readonly burst?: number | undefined
  /** The override's `for`. */
  readonly forMs?: number | undefined
  /** `grant`: all that the key has been granted in this window, and what it has left. */
  readonly granted?: number
  readonly remaining?: number
  /** `block`, `unblock` and `reset`. */
  readonly blockedMs?: number
  /** `reset`: the units used under each policy of the call's plan. */
  readonly used?: Readonly<Record<string, number>>
}

/** One entry of a limiter's history. */
export interface Change extends Readonly<ChangeOptions> {
  readonly at: Date
  readonly action: (typeof ACTIONS)[number]
  /** Undefined for an override that is not for one key. `#` and a digest, for a key that the store keeps only as that. */
  readonly key: string | undefined
  /** `grant` only: the units that the caller gave. `was` and `now` may include another grant that was made meanwhile. */
  readonly units?: number
  /** Null where there is no override, or if the store did not answer. */
  readonly was: ChangedState | null
  readonly now: ChangedState | null
}

export type NewChange = Omit<Change, 'at'>

/** Checks what the store had. */
export function toChange({ action, key, units, was, now, ...options }: NewChange, { writtenAt }: Entry): Change {
  if (typeof was !== 'object' || typeof now !== 'object') throw new Error('it lacks "was" or "now"')
  const at = new Date(writtenAt)
  if (Number.isNaN(at.getTime())) throw new Error('it has no time')
  return {
    at,
    action: oneOf('action', action, ACTIONS),
    key: key?.toString(),
    ...checkChangeOptions(options),
    ...(units !== undefined && { units: Number(units) }),
    was,
    now,
  }
}
