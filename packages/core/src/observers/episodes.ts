import type { ShedEvent } from '../shedder-events.js'
import { inBackground, type Timer } from '../timer.js'
import type { LoadAlert } from './alert-sender.js'

/** Overload is over when nothing has been shed for this long. */
const QUIET_MS = 5000

/** Turns shed work into the start and the end of each episode of overload. A timer ends it, since traffic may stop. */
export function overloadEpisodes(tell: (alert: LoadAlert) => void): (event: ShedEvent) => void {
  const endings = new Map<string, Timer>()
  return ({ limiter, reason, dryRun: wouldDeny }) => {
    if (reason !== 'overload' || endings.get(limiter)?.refresh()) return
    const end = (): void => {
      endings.delete(limiter)
      tell({ type: 'recovered', limiter, wouldDeny })
    }
    endings.set(limiter, inBackground(setTimeout(end, QUIET_MS)))
    tell({ type: 'overloaded', limiter, wouldDeny })
  }
}
