import { after } from '../timer.js'

/** A call's place in the line for a key. */
export class Turn {
  ahead: Turn | undefined
  behind: Turn | undefined
  /** The most calls that it will wait among, itself included. */
  readonly maxQueue: number
  /** `asking` includes waiting for those ahead to ask. `refused` is for a queue that turned out to be full. */
  state: 'asking' | 'denied' | 'delayed' | 'refused' = 'asking'
  /** Whether it is admitted and about to start, so that the turn behind may ask. */
  nearlyDue = false
  #nudged = false
  #wake: (() => void) | undefined

  constructor(maxQueue: number) {
    this.maxQueue = maxQueue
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
  }
}

/** The calls that wait for one key, in order. Linked, so that leaving from any place costs the same. */
export class Line {
  first: Turn | undefined
  #last: Turn | undefined
  #length = 0

  /** Until the store has told the first call to wait, nobody is known to be waiting: all may yet pass at once. */
  get waiting(): number {
    return this.first?.state === 'asking' ? 0 : this.#length
  }

  /** Now that `turn` has to wait, so do those behind it, and the last may be too many. */
  stall(turn: Turn, state: 'denied' | 'delayed'): void {
    turn.state = state
    let place = this.#length
    for (let last = this.#last; last && last.state !== 'delayed' && place-- > last.maxQueue; last = last.ahead) {
      last.state = 'refused'
      last.nudge()
    }
  }

  join(maxQueue: number): Turn {
    const turn = new Turn(maxQueue)
    turn.ahead = this.#last
    if (this.#last) this.#last.behind = turn
    else this.first = turn
    this.#last = turn
    this.#length++
    return turn
  }

  leave({ ahead, behind }: Turn): void {
    if (ahead) ahead.behind = behind
    else this.first = behind
    if (behind) behind.ahead = ahead
    else this.#last = ahead
    this.#length--
    behind?.nudge()
  }

  /** Makes the call that is waiting for the allowance ask again. */
  nudgeAsker(): void {
    let turn = this.first
    while (turn?.nearlyDue) turn = turn.behind
    turn?.nudge()
  }
}
