import { SpillwayError } from '../../errors.js'
import { sharedListener } from '../../shared-listener.js'
import { after } from '../../timer.js'

/**
 * A call asks this long before the one ahead of it starts. Asking later would lose rate to the timers' coarseness and
 * to round trips; asking sooner would book places for calls that may yet be aborted.
 */
const LOOK_AHEAD_MS = 20

const whenAborted = sharedListener<AbortSignal>((signal, listener) => signal.addEventListener('abort', listener))

/** A call in the line for a key, and the ways in which it waits. Each rejects if the call is aborted or refused. */
export class Turn {
  ahead: Turn | undefined
  behind: Turn | undefined
  /** The most calls that it will wait among, itself included. */
  readonly maxQueue: number
  /** `asking` includes waiting for those ahead to ask. `refused` is for a queue that turned out to be full. */
  state: 'asking' | 'denied' | 'delayed' | 'refused' = 'asking'
  /** Whether it is admitted and about to start, so that the turn behind may ask. */
  nearlyDue = false
  readonly stopListening: (() => void) | undefined
  readonly #signal: AbortSignal | undefined
  #nudged = false
  #wake: (() => void) | undefined

  constructor(maxQueue: number, signal: AbortSignal | undefined) {
    this.maxQueue = maxQueue
    this.#signal = signal
    this.stopListening = signal && whenAborted(signal, () => this.nudge())
  }

  /** Tells it that something has changed. If it is not paused, its next pause ends at once. */
  nudge(): void {
    if (this.#wake) this.#wake()
    else this.#nudged = true
  }

  /** Waits for a nudge, or for `milliseconds` if that is sooner. */
  async pause(milliseconds?: number): Promise<void> {
    if (!this.#nudged) {
      let cancel: (() => void) | undefined
      await new Promise<void>((resolve) => {
        this.#wake = resolve
        if (milliseconds !== undefined) cancel = after(milliseconds, resolve)
      })
      this.#wake = undefined
      cancel?.()
    }
    this.#nudged = false
    this.#signal?.throwIfAborted()
    if (this.state === 'refused') throw queueFull(this.maxQueue)
  }

  /** Waits out an admitted call's delay and for the calls ahead to start, unless `findBetter` finds something first. */
  async untilDue<Better>(delayMs: number, findBetter: () => Better | undefined): Promise<Better | undefined> {
    let due = false
    const letNextAsk = (): void => {
      this.nearlyDue = true
      this.behind?.nudge()
    }
    const start = (): void => {
      due = true
      this.nudge()
    }
    const cancels = [soon(delayMs - LOOK_AHEAD_MS, letNextAsk), soon(delayMs, start)]
    try {
      while (!due || this.ahead) {
        await this.pause()
        const better = due ? undefined : findBetter()
        if (better) return better
      }
      return undefined
    } finally {
      for (const cancel of cancels) cancel?.()
    }
  }
}

export function queueFull(maxQueue: number): SpillwayError {
  const message = `The queue for this key is full at ${maxQueue} calls: try again later, or raise "maxQueue".`
  return new SpillwayError('SPILLWAY_QUEUE_FULL', message)
}

/** Like `after`, but with no time to wait it acts at once. */
function soon(milliseconds: number, action: () => void): (() => void) | undefined {
  if (milliseconds > 0) return after(milliseconds, action)
  action()
  return undefined
}
