import { setTimeout as sleep } from 'node:timers/promises'

/** Another worker holds the lock for microseconds. A longer wait is for the application, and is polled less often. */
const LONGEST_PAUSE_MS = 10

/** The pause before another try at a file that has been locked for `waitedMs`. It keeps no process alive unless `ref`. */
export function pauseAfter(waitedMs: number, ref: boolean): Promise<void> {
  return sleep(Math.min(1 + Math.random() * (2 + waitedMs / 4), LONGEST_PAUSE_MS), undefined, { ref })
}
