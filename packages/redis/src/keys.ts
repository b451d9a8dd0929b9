import { invalidOption } from '@spillway/core/internal'
import { storedKey } from '@spillway/core/internal/shared-store'

const FORMAT_VERSION = 'v1'

export function checkPrefix(prefix: unknown): string {
  if (typeof prefix === 'string' && /^[^{}]+$/.test(prefix)) return prefix
  throw invalidOption('prefix', prefix, "give text without braces, which would decide a cluster's hash slots")
}

/**
 * Returns a function from a limiter's key to the stem that all its Redis keys start with. The stem's hash tag puts
 * them in one hash slot, and different keys in different ones.
 */
export function stemsOf(prefix: string, limiterName: string): (key: string) => string {
  const opening = `${prefix}:${FORMAT_VERSION}:{${encodeURIComponent(limiterName)}:`
  return (key) => `${opening}${storedKey(key)}}:`
}

/** The stem of one table of `admin: true`. No limiter's key has it, since theirs have the hash tag right after the version. */
export function tableStemOf(prefix: string, kind: string, limiterName: string): string {
  return `${prefix}:${FORMAT_VERSION}:admin:{${kind}:${encodeURIComponent(limiterName)}}:`
}
