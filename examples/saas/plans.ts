import type { Policy } from '@spillway/core'
import type { Organisation, PlanName } from './accounts.js'

/** How fast each API key may call. */
export const KEY_RATES: Record<PlanName, Policy> = {
  trial: { limit: 5, window: '1s', burst: 100 },
  free: { limit: 10, window: '1m' },
  pro: { limit: 5, window: '1s', burst: 100 },
}

/** What an organisation's keys may use together in a month. */
const QUOTAS: Record<PlanName, { requests: number; tokens: number }> = {
  trial: { requests: 50, tokens: 1000 },
  free: { requests: 1000, tokens: 5000 },
  pro: { requests: 1_000_000, tokens: 5_000_000 },
}

/** A quota that renews on the organisation's own date. */
export function quotaOf({ plan, subscribedAt, timeZone }: Organisation, unit: 'requests' | 'tokens'): Policy {
  return { algorithm: 'fixed-window', limit: QUOTAS[plan][unit], window: 'month', anchor: subscribedAt, timeZone }
}
