import { invalidOption } from '../errors.js'
import { optionalCallback } from '../options/checks.js'

/** Milliseconds since the Unix epoch. */
export type Clock = () => number

/** A user's clock, in whole milliseconds. A reading such as NaN throws, since it would spoil the stored usage. */
export function checkedClock(clock: Clock): Clock {
  optionalCallback('clock', clock)
  return () => {
    const now = clock()
    if (Number.isFinite(now) && now >= 0) return Math.floor(now)
    throw invalidOption(
      'clock',
      clock,
      `it returned ${now}; return milliseconds since the Unix epoch, as Date.now does`,
    )
  }
}
