import { vi } from 'vitest'

/** Waits for an assertion to hold, for far less time than the default lease. */
export const until = (assertion: () => unknown) => vi.waitFor(assertion, { timeout: 5000, interval: 5 })
