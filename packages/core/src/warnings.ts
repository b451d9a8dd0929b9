import { platform } from './platform.js'

export type WarningCode =
  | 'SPILLWAY_UNKNOWN_PLAN'
  | 'SPILLWAY_SHORT_WINDOW'
  | 'SPILLWAY_NEVER_ADMITTED'
  | 'SPILLWAY_MEMORY_FULL'
  | 'SPILLWAY_NOT_SHARED'
  | 'SPILLWAY_NO_ADDRESS'
  | 'SPILLWAY_PROXY_NOT_TRUSTED'
  | 'SPILLWAY_PROXY_TRUSTS_ALL'
  | 'SPILLWAY_LIMITER_PER_REQUEST'
  | 'SPILLWAY_NOT_GUARDED'
  | 'SPILLWAY_RESPONSE_UNSEEN'
  | 'SPILLWAY_UNSUPPORTED_FASTIFY'
  | 'SPILLWAY_STORE_DOWN'
  | 'SPILLWAY_STORE_CALL_FAILED'
  | 'SPILLWAY_STORE_CLOSED'
  | 'SPILLWAY_STORE_EVICTS'
  | 'SPILLWAY_USAGE_DROPPED'
  | 'SPILLWAY_BAD_ADMIN_DATA'
  | 'SPILLWAY_INACTIVE_OVERRIDE'
  | 'SPILLWAY_CALLBACK_FAILED'
  | 'SPILLWAY_OBSERVER_FAILED'

const given = new WeakMap<object, Set<WarningCode>>()

export function warn(code: WarningCode, message: string): void {
  platform.warn(code, message)
}

/** Warns once for each `subject` and code, so that no client can fill the log. */
export function warnOnce(subject: object, code: WarningCode, message: string): void {
  const codes = given.get(subject) ?? new Set()
  if (codes.has(code)) return
  given.set(subject, codes.add(code))
  warn(code, message)
}
