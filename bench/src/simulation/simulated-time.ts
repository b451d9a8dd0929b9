interface Event {
  readonly time: number
  readonly serial: number
  action: (() => void) | undefined
}

const isSooner = (one: Event, other: Event): boolean =>
  one.time === other.time ? one.serial < other.serial : one.time < other.time

/** A clock that leaps from one event to the next. It is load control's runtime, with an event loop that is never busy. */
export class SimulatedTime {
  /** A binary heap. */
  readonly #events: Event[] = []
  #now = 0
  #serial = 0

  now(): number {
    return this.#now
  }

  busyMs(): number {
    return 0
  }

  nextTurn(action: () => void): void {
    this.after(0.01, action)
  }

  after(milliseconds: number, action: () => void): () => void {
    const events = this.#events
    const event: Event = { time: this.#now + milliseconds, serial: this.#serial++, action }
    let index = events.length
    for (; index > 0 && isSooner(event, events[(index - 1) >> 1]); index = (index - 1) >> 1) {
      events[index] = events[(index - 1) >> 1]
    }
    events[index] = event
    return () => {
      event.action = undefined
    }
  }

  /** Until nothing is left to happen. */
  run(): void {
    const events = this.#events
    while (events.length > 0) {
      const [{ time, action }] = events
      const last = events.pop() as Event
      let index = 0
      for (let child = 1; child < events.length; index = child, child = 2 * child + 1) {
        if (child + 1 < events.length && isSooner(events[child + 1], events[child])) child++
        if (!isSooner(events[child], last)) break
        events[index] = events[child]
      }
      if (events.length > 0) events[index] = last
      this.#now = time
      action?.()
    }
  }
}
