import { Circuit } from '@spillway/core/internal/client'
import type { Answer } from '../headers/answer.js'
import { MAX_ALLOWANCES } from '../headers/dialects.js'
import { Allowance, LONGEST_PAUSE_MS } from './allowance.js'
import { type Costs, type Flight, JOURNEY_MS, type Sent } from './flight.js'
import { Others } from './others.js'
import { Pace } from './pace.js'

/** While it cannot tell what is left, twice as many may be unanswered after each of these, so that a slow call stalls nobody. */
const DOUBLING_MS = 500
/** The pause after a refusal that names none. It doubles until a call succeeds. */
const FIRST_PAUSE_MS = 500
const LONGEST_BACKOFF_MS = 30_000
/** Before a vendor without headers has refused, this many may be unanswered, and one more for every three successes. */
const FIRST_WINDOW = 4
/** After this many failures in a row, it sends one call at a time. */
const WARY_FAILURES = 3
/** A new connection may take this long, where a packet is lost. */
const CONNECTING_MS = 3000
/** A call after this long a rest begins a new stretch for the pace. */
const REST_MS = 10_000

/** A call may go, and others have `room` too, or else it waits. An answer may end a wait early unless it `isCertain`. */
export type Verdict =
  | { readonly room: number; readonly isProbe: boolean; readonly rate: number | undefined }
  | { readonly waitMs: number; readonly isCertain: boolean }

/** All that has been learnt of one key's limits. It does no I/O, and time is an argument. */
export class Vendor {
  readonly #allowances = new Map<string, Allowance>()
  readonly #pace = new Pace()
  readonly #others = new Others()
  readonly #circuit = new Circuit()
  /** The oldest first, each with its end for the circuit. */
  readonly #flights = new Map<Flight, ReturnType<Circuit['start']>>()
  #sent: Sent = { calls: 0, given: new Map() }
  #lastSentAt = Number.NEGATIVE_INFINITY
  #heldUntil = Number.NEGATIVE_INFINITY
  #pausedUntil = 0
  /** When the latest run of refusals began. Calls from before that tell nothing new. */
  #refusedAt = Number.NEGATIVE_INFINITY
  #refused = 0
  #backoffs = 0
  #failures = 0
  #successes = 0

  get isIdle(): boolean {
    return this.#flights.size === 0
  }

  get isFailing(): boolean {
    return this.#failures >= WARY_FAILURES || this.#circuit.isOpen
  }

  verdict(costs: Costs, now: number): Verdict {
    let waitMs = Math.max(this.#pausedUntil - now, this.#circuit.waitMs(now))
    const isPaused = waitMs > 0
    let room = Number.POSITIVE_INFINITY
    let isProbe = this.#successes === 0 || this.#backoffs > 0 || this.#failures >= WARY_FAILURES
    for (const allowance of this.#allowances.values()) {
      const outlook = allowance.outlook(costs, this.#sent, this.isIdle, this.#others.answeredAt - now, now)
      if (outlook === 'unknown') isProbe = true
      else if ('room' in outlook) room = Math.min(room, outlook.room)
      else waitMs = Math.max(waitMs, outlook.waitMs)
    }
    // A trial that is under way may close the circuit.
    if (waitMs > 0) return { waitMs, isCertain: this.isIdle || (isPaused && this.#pausedUntil >= now + waitMs - 1) }

    const rate = this.#pace.rateAt(now)
    const isBlind = this.#allowances.size === 0 && rate === undefined
    const counted = isProbe || isBlind ? [...this.#flights.keys()].filter((flight) => flight.isProbe || !isProbe) : []
    const window = isProbe ? 1 : FIRST_WINDOW + Math.floor(this.#successes / 3)
    if (counted.length >= window) {
      const doublings = Math.floor(Math.log2(counted.length / window)) + 1
      waitMs = counted[0].sentAt + doublings * DOUBLING_MS - now
    }
    return waitMs > 0 ? { waitMs, isCertain: false } : { room, isProbe, rate }
  }

  /** Other workers have sent this many. */
  sentElsewhere(calls: number, now: number): void {
    this.#others.notice(calls, now)
    this.#sent = { ...this.#sent, calls: this.#sent.calls + calls }
  }

  /** The rate holds a call back. */
  heldUntil(time: number): void {
    this.#heldUntil = time
  }

  /** Another worker has paused the key. */
  pausedElsewhere(pauseMs: number, now: number): void {
    if (now >= this.#pausedUntil && this.#allowances.size === 0 && this.#failures === 0) this.#noteRefusal(now)
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs)
  }

  send(costs: Costs, isProbe: boolean, now: number): Flight {
    if (now - this.#lastSentAt > REST_MS) this.#pace.begin(this.#sent.calls - this.#refused, now)
    this.#lastSentAt = now
    const given = new Map(this.#sent.given)
    for (const [unit, cost] of costs) {
      const { sum = 0, calls = 0 } = given.get(unit) ?? {}
      if (calls > 0 || given.size < MAX_ALLOWANCES) given.set(unit, { sum: sum + cost, calls: calls + 1 })
    }
    this.#sent = { calls: this.#sent.calls + 1, given }
    let overlap = 0
    for (const { sentAt } of this.#flights.keys()) if (now - sentAt < JOURNEY_MS) overlap++
    const flight = { sentAt: now, sent: this.#sent, overlap, othersOverlap: this.#others.onTheirWay(now), isProbe }
    this.#flights.set(flight, this.#circuit.start(now))
    return flight
  }

  /** For a call that its caller gave up. */
  forget(flight: Flight): void {
    this.#flights.delete(flight)
  }

  /** Returns for how long no worker should send. `hasFailed` says that an earlier try at this call failed. */
  hear(flight: Flight, answer: Answer, hasFailed: boolean, now: number): number {
    const { outcome, readings, retryAfterMs } = answer
    const wasOpen = this.#circuit.waitMs(now) > 0 && !flight.isProbe
    // A call counts as one failure. Otherwise three calls to a broken path would stop all the others.
    if (outcome !== 'failed' || !hasFailed) this.#flights.get(flight)?.(outcome === 'failed', now)
    this.#flights.delete(flight)
    this.#failures = outcome === 'failed' ? this.#failures + 1 : 0
    this.#others.noteRoundTrip(now - flight.sentAt)
    this.#read({ ...flight, overlap: Math.max(flight.overlap, this.#overtakenBy(flight)) }, answer, now)
    const isFresh = flight.sentAt >= this.#refusedAt
    const spentMs = Math.max(0, ...readings.map(({ id, remaining }) => (remaining < 1 ? this.#waitOf(id, now) : 0)))
    let pauseMs = outcome === 'answered' ? 0 : (retryAfterMs ?? 0)

    if (outcome === 'answered') {
      this.#successes++
      if (isFresh) this.#backoffs = 0
      this.#pace.succeeded(flight.sentAt, this.#sent.calls - this.#refused, now - this.#heldUntil < 2000, now)
    } else if (outcome === 'refused') {
      this.#refused++
      // A call that can never pass says nothing about the others.
      if (answer.shouldRetry === false && retryAfterMs === undefined) return spentMs
      // The headers explain a refusal if an allowance is spent, or nearly.
      const isExplained = readings.some(({ remaining, limit = 0 }) => remaining < Math.max(1, limit / 4))
      if (isFresh) {
        const backoffMs = Math.min(FIRST_PAUSE_MS * 2 ** this.#backoffs, LONGEST_BACKOFF_MS)
        // A vendor that keeps saying "at once" must not be taken at its word.
        pauseMs =
          retryAfterMs === undefined && spentMs === 0
            ? backoffMs
            : Math.max(pauseMs, this.#backoffs > 0 ? backoffMs / 8 : 0)
        this.#backoffs++
        this.#refusedAt = now
      }
      if (!isExplained)
        this.#pace.refused(this.#sent.calls - this.#refused - this.#flights.size, isFresh ? now : this.#refusedAt)
    }
    pauseMs = Math.min(pauseMs, LONGEST_PAUSE_MS)
    this.#pausedUntil = Math.max(this.#pausedUntil, now + pauseMs)
    const openMs = outcome === 'failed' && !wasOpen ? this.#circuit.waitMs(now) : 0
    // Each worker works out a short wait by itself.
    return Math.max(pauseMs, openMs, spentMs >= FIRST_PAUSE_MS ? spentMs : 0)
  }

  /** The calls that were sent before it and are still unanswered. They may be opening their connections. */
  #overtakenBy(flight: Flight): number {
    let calls = 0
    for (const { sent, sentAt } of this.#flights.keys()) {
      if (sent.calls < flight.sent.calls && flight.sentAt - sentAt < CONNECTING_MS) calls++
    }
    return calls
  }

  #noteRefusal(now: number): void {
    this.#refusedAt = now
    this.#pace.refused(this.#sent.calls - this.#refused, now)
  }

  #read(flight: Flight, { outcome, readings }: Answer, now: number): void {
    for (const [id, allowance] of this.#allowances) {
      const isGone = outcome === 'answered' && allowance.hasLapsedFor(flight) && !readings.some((one) => one.id === id)
      if (isGone) this.#allowances.delete(id)
    }
    for (const reading of readings) {
      const known = this.#allowances.get(reading.id)
      if (known) known.hear(reading, flight, outcome === 'refused', now)
      else if (this.#allowances.size < MAX_ALLOWANCES)
        this.#allowances.set(reading.id, new Allowance(reading, flight, now))
    }
  }

  /** The wait for one unit, whatever is still under way. */
  #waitOf(id: string, now: number): number {
    return this.#allowances.get(id)?.waitForOneMs(now) ?? 0
  }
}
