import { randomUUID } from 'node:crypto'
import { createLimiter, type Store } from '@spillway/core'
import { onTestFinished, vi } from 'vitest'

export type MakeStore = (clock: () => number) => Store | Promise<Store>
export type Start = ReturnType<typeof starter>

export const buckets = ['token-bucket', 'leaky-bucket']
export const algorithms = ['fixed-window', 'sliding-window', 'sliding-window-counter', ...buckets]

/** Midnight UTC, so aligned windows of up to a day open here. */
export const epoch = Date.UTC(2026, 0, 1)
export const hour = 3_600_000

/**
 * `start(options)` gives a limiter on a new store, and that store's clock.
 * Its name is unique, because two stores may be views of one server.
 */
export function starter(makeStore: MakeStore) {
  return async (options = {}) => {
    const clock = { now: epoch }
    const store = await makeStore(() => clock.now)
    const name = randomUUID()
    const another = (otherOptions) => createLimiter({ name, store, ...otherOptions })
    return { clock, name, another, limiter: another(options) }
  }
}

/** Makes `calls` calls, one after another, and counts those admitted. */
export async function countAdmitted(limiter, calls: number, options = {}) {
  let admitted = 0
  for (let call = 0; call < calls; call++) {
    if ((await limiter.consume('key', options)).allowed) admitted++
  }
  return admitted
}

/** A decision's data without its methods, for comparing one decision with another. */
export function outcome({ allowed, retryAfterMs, delayMs, limit, remaining, resetMs }) {
  return { allowed, retryAfterMs, delayMs, limit, remaining, resetMs }
}

/** Until the test ends, leases are renewed only when the result is called. */
export function manualRenewals() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => vi.useRealTimers())
  return () => vi.runOnlyPendingTimers()
}

export const remainingOf = async (limiter, options = {}) => (await limiter.peek('key', options)).remaining
