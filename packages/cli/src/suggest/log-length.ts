// A limit can be judged only from a log that shows a whole window. Its first and last times do not prove that it does:
// it may be two short pieces, or one piece and a stray line. But a silence may also be a service that is seldom called.
import { durationText } from '@spillway/core/internal'
import { Mistake } from '../mistake.js'
import { timeSpan } from '../report/figures.js'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const USUAL_WINDOWS = [168 * HOUR, 24 * HOUR, 6 * HOUR, HOUR, 15 * MINUTE, 5 * MINUTE, MINUTE, 10_000, 1000]
/** A day's log starts a little after midnight, and ends a little before the next. */
const NEARLY_ALL = 0.9
/** A silence of over a minute counts for at most this part of a window. */
const SILENCE_SHARE = 0.1
/** With this many stretches, silence is how the traffic is, unless nearly all requests are in one of them. */
const MANY_STRETCHES = 10

/** Refuses a window that the log is too short for. `times` is in order and not empty. */
export function checkLogLength(times: Float64Array, window: number): void {
  if (showsWindow(times, window)) return
  const span = times[times.length - 1] - times[0]
  const cause =
    span < NEARLY_ALL * window
      ? `it spans ${timeSpan(span)}`
      : `it spans ${timeSpan(span)}, but long silences break it into pieces that are shorter than the window`
  const shorter = USUAL_WINDOWS.find((usual) => usual < window && showsWindow(times, usual))
  const longerLog = `log with at least ${durationText(window)} of unbroken traffic`
  const remedy =
    shorter === undefined
      ? `No usual window would do. Give a ${longerLog}.`
      : `Use --window ${durationText(shorter)}, or give a ${longerLog}.`
  throw new Mistake(`The log is too short for a window of ${durationText(window)}: ${cause}. ${remedy}`)
}

/** A stretch of traffic ends at a silence longer than both the window and a minute. */
function showsWindow(times: Float64Array, window: number): boolean {
  let stretches = 1
  let first = 0
  let length = 0
  let mostRequests = 1
  for (let request = 1; request < times.length; request++) {
    const silence = times[request] - times[request - 1]
    if (silence <= MINUTE) length += silence
    else if (silence <= window) length += Math.min(silence, SILENCE_SHARE * window)
    else {
      stretches++
      first = request
      length = 0
    }
    if (length >= NEARLY_ALL * window) return true
    mostRequests = Math.max(mostRequests, request - first + 1)
  }
  return stretches >= MANY_STRETCHES && mostRequests < NEARLY_ALL * times.length
}
