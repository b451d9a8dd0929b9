/** A header that a limiter sends. Some frameworks lower every name, which is far quicker if it is in lower case already. */
export interface HeaderName {
  readonly name: string
  readonly lowerCase: string
}

export interface HeaderWriter<Response> {
  /** Once the response is answered, it may throw or do nothing. */
  setHeader(response: Response, header: HeaderName, value: string): void
  /** For a header that is named after a part, if `setHeader` knows only the fixed names. */
  setPartHeader?(response: Response, header: HeaderName, value: string): void
}

export const LIMIT: HeaderName = { name: 'RateLimit-Limit', lowerCase: 'ratelimit-limit' }
export const REMAINING: HeaderName = { name: 'RateLimit-Remaining', lowerCase: 'ratelimit-remaining' }
export const RESET: HeaderName = { name: 'RateLimit-Reset', lowerCase: 'ratelimit-reset' }
export const USAGE: HeaderName = { name: 'RateLimit', lowerCase: 'ratelimit' }
export const POLICY: HeaderName = { name: 'RateLimit-Policy', lowerCase: 'ratelimit-policy' }
export const LEGACY_LIMIT: HeaderName = { name: 'X-RateLimit-Limit', lowerCase: 'x-ratelimit-limit' }
export const LEGACY_REMAINING: HeaderName = { name: 'X-RateLimit-Remaining', lowerCase: 'x-ratelimit-remaining' }
export const LEGACY_RESET: HeaderName = { name: 'X-RateLimit-Reset', lowerCase: 'x-ratelimit-reset' }
export const RETRY_AFTER: HeaderName = { name: 'Retry-After', lowerCase: 'retry-after' }
export const SHOULD_RETRY: HeaderName = { name: 'x-should-retry', lowerCase: 'x-should-retry' }

export const HEADER_NAMES: readonly HeaderName[] = [
  LIMIT,
  REMAINING,
  RESET,
  USAGE,
  POLICY,
  LEGACY_LIMIT,
  LEGACY_REMAINING,
  LEGACY_RESET,
  RETRY_AFTER,
  SHOULD_RETRY,
]
