// The contenders that are neither a peer's package nor one of our algorithms.

/** An app without a limiter. */
export const BARE = 'no limiter'

/** The token bucket of the last release. */
export const RELEASED = 'last release'

// Today's token bucket, with an option.
export const WITH_ADMIN = '`admin: true`'
export const WITH_PREFETCH = '`prefetch: true`'
export const OWN_PLAN = 'own plan'
export const NAMED_PLAN = 'named plan'

/** With its option to deny a key in memory for the rest of the window. */
export const RLF_BLOCKING = 'rate-limiter-flexible, `inMemoryBlockOnConsumed`'
