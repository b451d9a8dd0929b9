import type { Algorithm, State } from './algorithm.js'
import { countdown } from './countdown.js'

/** The units granted in this window, if any. */
type Granted = number | undefined

/** Counts cost until the window ends. Grants raise its limit until then, and keep it open even while nothing is used. */
export const fixedWindow: Algorithm<Granted> = {
  ...countdown,

  unitSize: () => 1,

  advance(state) {
    if (state.time < 0) return
    state.used = 0
    state.detail = undefined
  },

  chargeLate(state, { align, window }, charges) {
    for (const { units, agoMs, lifeMs } of charges) {
      // It was charged to the window before this one, by a clock that is behind.
      if (align && -state.time > lifeMs + window / 2) continue
      // This window opened later than the charge, which would have opened it sooner.
      const openedLater = !align && state.time + window < agoMs
      if (openedLater && granted(state) === 0) state.time = Math.max(state.time, -lifeMs)
      state.used += units
    }
  },

  granted,

  grant(state, units) {
    const total = Math.min(granted(state) + units, Number.MAX_SAFE_INTEGER)
    state.detail = total > 0 ? total : undefined
  },

  waitMs: (state, { limit }, cost) => (cost <= limit - state.used + granted(state) ? 0 : -state.time),

  remaining: (state, { limit }) => limit - state.used + granted(state),

  lifeMs: (state) => (state.used > 0 || granted(state) > 0 ? -state.time : 0),
}

function granted(state: State<Granted>): number {
  return state.detail ?? 0
}
