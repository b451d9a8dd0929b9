import { ADDRESS_KEY_PREFIX } from '../addresses/address.js'
import { invalidArgument } from '../errors.js'

/**
 * What a `key` callback may return. `undefined`, `null` and `''` mean the client's address. A list is an error: it is
 * here only because every header and route parameter is typed as if it could be one.
 */
export type KeyValue = string | number | null | undefined | readonly string[]

/** Text that is, or was escaped from, an address's key. Escaping both keeps different values different. */
const NEEDS_ESCAPE = new RegExp(`^\\\\*${ADDRESS_KEY_PREFIX}`)

/** The limiter's key for a value that the application chose, which can never be that of an address. */
export function toKey(value: unknown, source: string): string | undefined {
  if (value === undefined || value === null || value === '') return undefined
  if (typeof value === 'string') return NEEDS_ESCAPE.test(value) ? `\\${value}` : value
  if (Number.isFinite(value)) return String(value)
  throw invalidArgument(source, value, 'give a string or a number')
}
