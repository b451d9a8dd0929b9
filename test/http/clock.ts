import { afterEach, beforeEach, vi } from 'vitest'

export const START = Date.UTC(2030, 0, 1)

/** Stops `Date.now()` at `START` for each test of the file. Timers and sockets stay real. */
export function freezeClock() {
  beforeEach(() => {
    vi.setSystemTime(START)
  })
  afterEach(() => {
    vi.useRealTimers()
  })
  return { advance: (milliseconds: number) => vi.setSystemTime(Date.now() + milliseconds) }
}
