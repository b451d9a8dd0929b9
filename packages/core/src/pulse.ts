const BEAT_MS = 20
/** A request has ended if it had no beat while another had this many. Counting beats is safe under any load. */
const MISSED_BEATS = 10
/** With no other to compare with, it has ended after this long. */
const SILENT_MS = 1000

/** The one whose last beat is longest ago is first. */
const beating = new Set<Pulse>()
let lastSerial = 0

/**
 * A request's own timer, for as long as it waits for others or they wait for it. It is needed where `platform.endsWithRequest`.
 * There a cancelled request's timers, I/O and promises die without a word, a request that only awaits another's promise
 * is cancelled as hung, and a request's I/O can be used by no other.
 */
export class Pulse {
  readonly #onBeat: () => void
  readonly #onSilence: () => void
  #serial = 0
  #beatAt = 0
  #stopped = false
  #nudge!: () => void

  /**
   * `onBeat` runs in the request that makes this. `onSilence` runs in another, once this one seems to have been cancelled.
   * If that was a mistake, the beats go on.
   */
  constructor(onBeat: () => void, onSilence: () => void = () => {}) {
    this.#onBeat = onBeat
    this.#onSilence = onSilence
    Pulse.noticeSilence()
    this.#note()
    this.#awaitNudge()
    let beats = 0
    let mark = this.#serial
    // Only this request can clear its timer, and any may call `stop`.
    const timer = setInterval(() => {
      if (this.#stopped) return clearInterval(timer)
      this.#note()
      if (++beats % MISSED_BEATS === 0) {
        Pulse.#bury((other) => other.#serial < mark)
        mark = this.#serial
      }
      onBeat()
    }, BEAT_MS)
  }

  /** For a request that has no pulse to compare others with. */
  static noticeSilence(): void {
    Pulse.#bury((pulse) => Date.now() - pulse.#beatAt > SILENT_MS)
  }

  /** Has `onBeat` called soon. Any request may ask for that. */
  nudge(): void {
    this.#nudge()
  }

  /** Returns false if it had stopped already. */
  stop(): boolean {
    const wasBeating = !this.#stopped
    this.#stopped = true
    beating.delete(this)
    return wasBeating
  }

  #note(): void {
    this.#serial = ++lastSerial
    this.#beatAt = Date.now()
    beating.delete(this)
    beating.add(this)
  }

  /** A promise goes on in the request that made it, whichever resolves it. */
  #awaitNudge(): void {
    void new Promise<void>((resolve) => {
      this.#nudge = resolve
    }).then(() => {
      if (this.#stopped) return
      this.#awaitNudge()
      this.#onBeat()
    })
  }

  static #bury(isSilent: (pulse: Pulse) => boolean): void {
    for (const pulse of beating) {
      if (!isSilent(pulse)) return
      beating.delete(pulse)
      pulse.#onSilence()
    }
  }
}
