import type { Calendar } from '../algorithms/calendar.js'

/** A shared store's clock may differ from this one by so much. */
const SKEW_MS = 300_000

/** When the calendar period ends. `leftMs` is what its store says is left of it. */
export function renewalOf(calendar: Calendar, leftMs: number, now: number): number {
  if (leftMs <= 0) return calendar.endAt(now)
  const reckoned = now + leftMs
  const boundary = calendar.endAt(reckoned - SKEW_MS)
  // A window that was opened under another `anchor` or `timeZone` keeps its own end. Rounding hides the call's own time.
  return boundary <= reckoned + SKEW_MS ? boundary : Math.round(reckoned / 1000) * 1000
}
