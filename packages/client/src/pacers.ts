import { SpillwayError } from '@spillway/core'
import type { Settings } from './options.js'
import { Pacer, type Turn, type Wish } from './pacer.js'
import type { Tickets } from './tickets.js'

const MAX_KEYS = 10_000
const MAX_WAITING = 100_000

/** A pacer for each key. Past the bound, the one that has been idle longest is forgotten. */
export class Pacers {
  readonly #tickets: Tickets
  readonly #settings: Settings
  /** The one that was used longest ago is first. */
  readonly #pacers = new Map<string, Pacer>()
  #waiting = 0

  constructor(tickets: Tickets, settings: Settings) {
    this.#tickets = tickets
    this.#settings = settings
  }

  async turn(key: string, wish: Wish): Promise<Turn & { readonly pacer: Pacer }> {
    if (this.#waiting >= MAX_WAITING) throw this.#full(`${MAX_WAITING} calls waiting`)
    const pacer = this.#pacers.get(key) ?? this.#newPacer(key)
    this.#pacers.delete(key)
    this.#pacers.set(key, pacer)
    this.#waiting++
    try {
      return { ...(await pacer.turn(wish)), pacer }
    } finally {
      this.#waiting--
    }
  }

  #newPacer(key: string): Pacer {
    for (const [other, pacer] of this.#pacers) {
      if (this.#pacers.size < MAX_KEYS) break
      if (pacer.isIdle) this.#pacers.delete(other)
    }
    if (this.#pacers.size >= MAX_KEYS) throw this.#full(`calls under way for ${MAX_KEYS} keys`)
    return new Pacer(key, this.#tickets, this.#settings)
  }

  #full(what: string): SpillwayError {
    return new SpillwayError('SPILLWAY_QUEUE_FULL', `"${this.#settings.name}" has ${what} already: make fewer at once.`)
  }
}
