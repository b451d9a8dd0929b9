import { SpillwayError } from '@spillway/core'
import { checkTenant, platform } from '@spillway/core/internal/client'
import type { Costs } from './learning/flight.js'
import type { PacedFetchOptions } from './options.js'
import type { Outgoing } from './outgoing.js'

/** What the user's callbacks say of one call. */
export interface Terms {
  /** A digest, since the key may hold credentials. */
  readonly key: string
  readonly costs: Costs
  readonly tenant: string
  readonly priority: number
}

export async function termsOf(outgoing: Outgoing, options: PacedFetchOptions): Promise<Terms> {
  const [key, cost, tenant, priority] = await Promise.all([
    options.key?.(outgoing.toRequest()),
    options.cost?.(outgoing.toRequest()),
    options.tenant?.(outgoing.toRequest()),
    options.priority?.(outgoing.toRequest()),
  ])
  if (key != null && typeof key !== 'string' && !Number.isFinite(key)) throw mistake('key', 'a string or a number')
  if (priority != null && (typeof priority !== 'number' || Number.isNaN(priority)))
    throw mistake('priority', 'a number')
  return {
    key: platform.sha256(String(key ?? outgoing.originAndCredentials), 'utf16le'),
    costs: costsOf(cost ?? {}),
    tenant: checkTenant(tenant ?? undefined),
    priority: priority ?? 0,
  }
}

/** Units are named as in the headers. */
function costsOf(cost: Readonly<Record<string, number | undefined>>): Costs {
  const given = Object.entries(cost).filter(([, units]) => units !== undefined) as [string, number][]
  if (typeof cost !== 'object' || given.some(([, units]) => !(Number.isFinite(units) && units >= 0))) {
    throw mistake('cost', 'numbers of 0 or more by unit, such as { tokens: 1200 }')
  }
  const headerName = (unit: string): string =>
    unit
      .trim()
      .replace(/(?<=[a-z])(?=[A-Z])|[_ ]/g, '-')
      .toLowerCase()
  return new Map(given.map(([unit, units]) => [headerName(unit), units]))
}

/** It does not show the value, which may hold credentials. */
function mistake(callback: string, wanted: string): SpillwayError {
  return new SpillwayError('SPILLWAY_INVALID_ARGUMENT', `"${callback}" must return ${wanted}.`)
}
