import { LRUCache } from 'lru-cache'
import type { Round } from './round.js'

/** Only a key that is in use right now can be raced for. */
const MAX_KEYS = 1000
/** A loser's pause doubles up to this. If it grew further, those who had waited longest would try least. */
const LONGEST_BACKOFF_MS = 8
/** A key counts as contended for this long after a lost race. */
const CONTENDED_MS = 1000
/** The share of the timeout for which a process may write a key without a break, and the longest pause. */
const TURN_SHARE = 0.25

/** The times are on the clock of `performance.now`. */
interface Race {
  losses: number
  lostAt: number
  /** When this process began to write the key without a break, and when it last could have gone on. */
  busySince: number
  freeAt: number
}

/**
 * Has processes take turns at a row that they cannot lock. A process that writes from its copy needs one round trip and
 * the others two, so it would win every race unless it stood back now and then.
 */
export class Races {
  readonly #turnMs: number
  readonly #races = new LRUCache<string, Race>({ max: MAX_KEYS })

  constructor(timeout: number) {
    this.#turnMs = timeout * TURN_SHARE
  }

  /** How long to leave the key alone after this round. */
  pauseAfter(key: string, { outcome, usedCopies }: Round, startedAt: number): number {
    if (outcome === undefined) return 0
    const now = performance.now()
    const tookMs = now - startedAt
    const race = this.#races.get(key) ?? { losses: 0, lostAt: -Infinity, busySince: startedAt, freeAt: startedAt }
    this.#races.set(key, race)
    if (startedAt - race.freeAt > 2 * tookMs + LONGEST_BACKOFF_MS) race.busySince = startedAt

    let pauseMs = 0
    if (outcome === 'lost') {
      race.lostAt = now
      if (!usedCopies) pauseMs = Math.random() * (tookMs / 2 + Math.min(2 ** ++race.losses, LONGEST_BACKOFF_MS))
    } else {
      race.losses = 0
      // Long enough for a loser to pause, read and write.
      if (now - race.busySince > this.#turnMs) pauseMs = 4 * tookMs + LONGEST_BACKOFF_MS
      else if (now - race.lostAt < CONTENDED_MS) pauseMs = (2 + 2 * Math.random()) * tookMs
    }
    pauseMs = Math.min(pauseMs, this.#turnMs)
    race.freeAt = now + pauseMs
    if (pauseMs > 0) race.busySince = race.freeAt
    return pauseMs
  }
}
