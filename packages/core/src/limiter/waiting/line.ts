import type { Turn } from './turn.js'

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

  join(turn: Turn): void {
    turn.ahead = this.#last
    if (this.#last) this.#last.behind = turn
    else this.first = turn
    this.#last = turn
    this.#length++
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
