import type { Reading } from '../headers/dialects.js'
import { type Costs, type Flight, JOURNEY_MS, type Outlook, type Sent } from './flight.js'
import { Refill } from './refill.js'
import { UsualCost } from './usual-cost.js'

/** With no reset given, it looks again after this long. That is the refill of Shopify's smallest bucket. */
const UNTOLD_RESET_MS = 500
/** Whatever the vendor says, it is asked again after this long. */
export const LONGEST_PAUSE_MS = 3_600_000

/** A reading, with its call and its times. */
interface Sighting {
  readonly reading: Reading
  readonly flight: Flight
  readonly heardAt: number
  readonly resetAt: number
}

/** One of the vendor's limits: what it last said was left, less what was sent since, plus what has refilled. */
export class Allowance {
  readonly #unit: string
  readonly #refill = new Refill()
  readonly #usual = new UsualCost()
  /** From the call that was sent last. */
  #latest!: Sighting
  /** The least remainder among those that came while that call was under way, or later. */
  #lowest!: Sighting
  /** What the next readings are compared with. It stays until the remainder rises. */
  #anchor!: Sighting
  #refilled = 0
  #refilledAt = 0

  constructor(reading: Reading, flight: Flight, now: number) {
    this.#unit = reading.unit
    this.#usual.guess((reading.limit ?? 0) - reading.remaining, reading.remaining)
    this.#refill.note(undefined, reading, 0, now)
    this.#anchor = this.#lowest = sightingOf(reading, flight, now)
    this.#adopt(this.#anchor)
  }

  /** Whether the call was sent after the reset, so that a response without this allowance shows it to be gone. */
  hasLapsedFor({ sentAt }: Flight): boolean {
    return sentAt >= this.#latest.resetAt
  }

  hear(reading: Reading, flight: Flight, wasRefused: boolean, now: number): void {
    const latest = this.#latest
    let seen = sightingOf(reading, flight, now)
    const calls = flight.sent.calls - latest.flight.sent.calls
    if (calls > 0) this.#learn(seen, calls, wasRefused)
    // Rounding puts each reset of one window a little off, and never early.
    const lateMs = seen.resetAt - latest.resetAt
    const isSameWindow = flight.sentAt < latest.resetAt && reading.remaining < latest.reading.remaining
    if (
      isSameWindow &&
      !wasRefused &&
      this.#refill.rate === 0 &&
      lateMs > 0 &&
      lateMs < (reading.reset?.roundingMs ?? 0)
    ) {
      seen = { ...seen, resetAt: latest.resetAt }
    }
    const lowest = this.#lowest
    const isOutdated = calls > 0 && (lowest.heardAt <= flight.sentAt || lowest.resetAt <= now)
    if (isOutdated || reading.remaining <= lowest.reading.remaining) this.#lowest = seen
    if (calls > 0) this.#adopt(seen)
  }

  /** `isIdle` says that every call of this worker has been answered. The others' will have been in `othersBusyMs`. */
  outlook(costs: Costs, sent: Sent, isIdle: boolean, othersBusyMs: number, now: number): Outlook {
    const { reading, flight, resetAt } = this.#latest
    const { limit = Number.POSITIVE_INFINITY } = reading
    const { rate } = this.#refill
    const usual = this.#usualCost(sent)
    // An estimate above the limit would wait for ever. The vendor is the judge of such a call.
    const cost = Math.min(costs.get(this.#unit) ?? usual + this.#reserve(usual, limit), limit)
    const spent = this.#spentBetween(flight.sent, sent)
    this.#refilled = Math.min(
      this.#refilled + rate * Math.max(0, now - this.#refilledAt),
      limit - reading.remaining + spent,
    )
    this.#refilledAt = Math.max(now, this.#refilledAt)

    const lowest = this.#lowest.resetAt > now ? this.#lowest : this.#latest
    const left = Math.min(reading.remaining - (isIdle ? 0 : flight.overlap * usual), lowest.reading.remaining)
    const spare = left + this.#refilled - spent - cost
    const sure = spare - flight.othersOverlap * usual
    if (sure > -1e-6) return { room: 1 + Math.floor(Math.max(0, sure) / Math.max(usual, 1e-6)) }
    // The reading may have counted the others' calls already. Once all is quiet, one call finds out.
    if (spare > -1e-6) {
      if (othersBusyMs <= 0 && isIdle) return { room: 1 }
      return { waitMs: Math.min(othersBusyMs > 0 ? othersBusyMs : JOURNEY_MS, -sure / rate) }
    }
    const untilReset = Math.min(resetAt, lowest.resetAt) - now
    if (untilReset <= 0 && (rate === 0 || isIdle)) return 'unknown'
    return { waitMs: Math.min(untilReset > 0 ? untilReset : Number.POSITIVE_INFINITY, -spare / rate) }
  }

  /** How long the vendor has nothing at all, if its latest word is that it is spent. */
  waitForOneMs(now: number): number {
    const { reading, resetAt } = this.#latest
    return reading.remaining < 1 && reading.reset ? Math.max(0, Math.min(resetAt - now, 1 / this.#refill.rate)) : 0
  }

  #learn(seen: Sighting, calls: number, wasRefused: boolean): void {
    const { reading, flight, heardAt } = seen
    const latest = this.#latest
    const { rate } = this.#refill
    const spent = this.#spentBetween(latest.flight.sent, flight.sent)
    if (rate > 0 && spent > latest.reading.remaining && latest.heardAt <= flight.sentAt)
      this.#refill.judge(wasRefused, heardAt)
    const anchor = this.#anchor
    this.#refill.note(anchor.reading, reading, this.#spentBetween(anchor.flight.sent, flight.sent), heardAt)
    const isNewPeriod = reading.remaining > latest.reading.remaining && flight.sentAt >= latest.heardAt
    if (isNewPeriod || reading.limit !== anchor.reading.limit || reading.remaining > anchor.reading.remaining)
      this.#anchor = seen

    if (wasRefused || reading.limit !== latest.reading.limit) return
    const most = reading.limit ?? latest.reading.remaining
    // A sliding window gives a little back at each reset, which would make calls look cheap.
    const earliestResetAt = latest.flight.sentAt + (latest.reading.reset?.ms ?? UNTOLD_RESET_MS)
    const mayHaveSlid = Math.min(heardAt, flight.sentAt + JOURNEY_MS) >= earliestResetAt
    const hasReset = flight.sentAt >= latest.resetAt || (rate === 0 && (isNewPeriod || mayHaveSlid))
    const before = hasReset
      ? most
      : Math.min(most, latest.reading.remaining + rate * (flight.sentAt - latest.flight.sentAt))
    const used = before - reading.remaining
    const isExact = flight.overlap + flight.othersOverlap === 0
    if (!hasReset) this.#usual.note(used, calls, isExact)
    // Only this call is known to have come after the reset. Others may have too, so it only ever lowers the estimate.
    else if (used > 0 && used < this.#usual.estimate) this.#usual.note(used, 1, isExact)
  }

  #adopt(seen: Sighting): void {
    this.#latest = seen
    this.#refilled = 0
    this.#refilledAt = Math.min(seen.heardAt, seen.flight.sentAt + JOURNEY_MS)
  }

  /** For a call with no estimate of its own, such as another worker's. */
  #usualCost({ given }: Sent): number {
    const own = given.get(this.#unit)
    if (own) return own.sum / own.calls
    return this.#unit === 'requests' ? 1 : this.#usual.estimate
  }

  /** What is kept back because a call with no estimate may cost more than is usual. It costs a bucket no calls. */
  #reserve(usual: number, limit: number): number {
    if (this.#unit === 'requests') return 0
    return this.#refill.rate > 0 ? limit / 10 : Math.min(usual / 2, limit / 20)
  }

  #spentBetween(from: Sent, to: Sent): number {
    const [before, after] = [from, to].map(({ given }) => given.get(this.#unit) ?? { sum: 0, calls: 0 })
    return after.sum - before.sum + (to.calls - from.calls - (after.calls - before.calls)) * this.#usualCost(to)
  }
}

function sightingOf(reading: Reading, flight: Flight, now: number): Sighting {
  const resetAt = now + Math.min(reading.reset?.ms ?? UNTOLD_RESET_MS, LONGEST_PAUSE_MS)
  return { reading, flight, heardAt: now, resetAt }
}
