import { setTimeout as sleep } from 'node:timers/promises'

/** Together they take about a tenth of a millisecond, in which another worker usually ends its write. */
const QUICK_TRIES = 20
/** If those fail, the lock is in constant use or held for long. Polling more often would only slow its holder. */
const LONGEST_PAUSE_MS = 10

/** Repeats `attempt` at once while it throws, since even the shortest timer is long. Only the last try's error is thrown. */
export function tryQuickly(attempt: () => void): void {
  const { stackTraceLimit } = Error
  // Most of a failed try's time would go into its stack trace.
  Reflect.set(Error, 'stackTraceLimit', 0)
  try {
    for (let tries = 0; tries < QUICK_TRIES; tries++) if (succeeds(attempt)) return
  } finally {
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit)
  }
  attempt()
}

function succeeds(attempt: () => void): boolean {
  try {
    attempt()
    return true
  } catch {
    return false
  }
}

/** The pause before another try at a file that is locked. It keeps no process alive unless `ref`. */
export function pause(ref: boolean): Promise<void> {
  return sleep(1 + Math.floor(Math.random() * LONGEST_PAUSE_MS), undefined, { ref })
}
