import { inspect } from 'node:util'
import type { Policy } from '@spillway/core'

/** The `rateLimit(...)` call that enforces `policies`, on one line. */
export function lineToPaste(policies: readonly Policy[]): string {
  return `rateLimit(${source(policies.length === 1 ? policies[0] : { policies })})`
}

function source(value: unknown): string {
  if (value instanceof Date) return source(value.toISOString())
  if (Array.isArray(value)) return `[${value.map(source).join(', ')}]`
  if (typeof value !== 'object' || value === null) return inspect(value, { breakLength: Number.POSITIVE_INFINITY })
  const options = Object.entries(value).filter(([, option]) => option !== undefined)
  return options.length === 0 ? '{}' : `{ ${options.map(([name, option]) => `${name}: ${source(option)}`).join(', ')} }`
}
