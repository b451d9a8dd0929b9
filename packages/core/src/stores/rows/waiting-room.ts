import type { Timer } from '../../timer.js'
import { MAX_WAITING, type Request } from './call.js'
import type { Wait } from './row-database.js'

/** About 13,000 entries of a sliding log, or 1,200 slots. A longer row stays out of ordinary batches. */
export const LONG_ROW_BYTES = 65_536

/** How many timeouts a call waits for a row that others keep writing, or that is long. */
const MOST_TIMEOUTS = 8
/** The share of the timeout for which a row must stand still to count as held. A process that froze has let go by then. */
const HELD_SHARE = 0.75
/** For this share of the timeout after a call on several keys was turned away, a call on its held key does not wait again. */
const FOLLOW_UP_SHARE = 0.5
const TICKS_PER_TIMEOUT = 16

// A turn may be long in coming, so it takes more than a batch does.
const MAX_TURN_KEYS = 512
const MAX_TURN_CALLS = 10_000
const MAX_TURN_BYTES = 1_000_000

/** What a round saw of a row. It missed one that another transaction had, or that was too long for it. */
export interface Sighting {
  readonly outcome: 'missed' | 'read' | 'written'
  readonly revision: number | undefined
  /** Who had it, if it was held. */
  readonly holder: string | undefined
  readonly bytes: number
}

/** One try at some of the rows in trouble. It always locks them. */
export interface Turn extends Wait {
  readonly keys: readonly string[]
  /** The keys that other processes are using. */
  readonly contended: readonly string[]
  /** The calls that these rows can serve. Asked once they are locked, so that it includes those made meanwhile. */
  takeRequests(): readonly Request[]
}

interface Trouble {
  /**
   * A `'busy'` row is worth queueing for. A `'held'` one was missed twice with one revision and holder, and is only looked at.
   * A `'suspect'` one may fail its whole round, so it is tried alone.
   */
  state: 'busy' | 'held' | 'suspect'
  readonly revision?: number | undefined
  readonly holder?: string | undefined
  readonly bytes: number
  /** When it was first seen with this revision and holder, and when it was last missed with them. */
  readonly since: number
  heldAt: number
  /** On the clock of `performance.now`. */
  followUpsUntil?: number
}

/** The calls whose rows are contended, held or long. They wait here in order, and hold up no other key. */
export class WaitingRoom {
  readonly #timeout: number
  readonly #turnAway: (requests: readonly Request[], error: Error) => void
  /** Each with the time when it came. */
  readonly #requests = new Map<Request, number>()
  /** By key. The one that was tried longest ago comes first. */
  readonly #troubles = new Map<string, Trouble>()
  /** It counts ticks, so a stall of this process uses up only one. It stands still while the room is empty. */
  #now = 0
  #maxKeys = MAX_TURN_KEYS
  #ticks: Timer | undefined

  constructor(timeout: number, turnAway: (requests: readonly Request[], error: Error) => void) {
    this.#timeout = timeout
    this.#turnAway = turnAway
  }

  get size(): number {
    return this.#requests.size
  }

  /** Whether one of the call's rows is in trouble. */
  isFor({ call }: Request): boolean {
    return this.#troubles.size > 0 && call.keys.some((key) => this.#troubles.has(key))
  }

  has(request: Request): boolean {
    return this.#requests.has(request)
  }

  add(request: Request): void {
    if (this.#requests.size >= MAX_WAITING) {
      this.#turnAway([request], new Error(`${MAX_WAITING} calls are waiting for their rows already`))
      return
    }
    this.#requests.set(request, this.#now)
    // The core asks again, key by key, about a call on several keys that was rejected. Its caller has waited already.
    const { keys } = request.call
    if (keys.length === 1 && expectsFollowUps(this.#troubles.get(keys[0]))) request.waitedMs = this.#timeout
    const tickMs = Math.min(Math.ceil(this.#timeout / TICKS_PER_TIMEOUT), 100)
    this.#ticks ??= setInterval(() => this.#tick(tickMs), tickMs)
  }

  /** Returns false if it was not waiting. */
  remove(request: Request): boolean {
    return this.#requests.delete(request)
  }

  /** Turns every call away. */
  close(error: Error): void {
    this.#dismiss([...this.#requests.keys()], error)
  }

  /** Hears of a row from an ordinary batch. */
  noteMiss(key: string, sighting: Sighting): void {
    if (sighting.outcome === 'missed' && !this.#troubles.has(key)) this.#troubles.set(key, this.#busy(sighting))
  }

  /** One of these rows made a round fail. */
  noteSuspects(keys: readonly string[]): void {
    for (const key of keys) {
      const trouble = this.#troubles.get(key) ?? this.#busy({ bytes: 0 })
      trouble.state = 'suspect'
      if (keys.length === 1) trouble.heldAt = this.#now
      this.#moveToBack(key, trouble)
    }
  }

  /** One of the turn's rows made it fail. Turns are halved until one call is left, whose rows are then tried alone. */
  noteFailure({ keys }: Turn): void {
    if (keys.length === 1 || this.#maxKeys === 1) this.noteSuspects(keys)
    else this.#maxKeys = Math.floor(Math.min(this.#maxKeys, keys.length) / 2)
  }

  nextTurn(): Turn | undefined {
    const waiting = this.#waitingByKey()
    for (const [key, trouble] of this.#troubles) {
      if (!waiting.has(key) && !expectsFollowUps(trouble)) this.#troubles.delete(key)
    }
    const first = [...this.#troubles].find(([key]) => waiting.has(key))
    if (first === undefined) return undefined
    const long = first[1].bytes > LONG_ROW_BYTES
    const keys = first[1].state === 'suspect' ? new Set([first[0]]) : this.#keysOfTurn(waiting, long)
    const contended = [...keys].filter((key) => this.#troubles.get(key)?.state === 'busy')
    return {
      keys: [...keys],
      contended,
      // All short rows share one line, since waiting in one line while at the front of another multiplies the waits.
      // A long row has its own.
      line: long || contended.length === 0 ? contended[0] : '',
      unseen: [...keys].filter((key) => this.#troubles.get(key)?.revision === undefined),
      long,
      takeRequests: () =>
        [...this.#requests.keys()]
          .filter(({ call }) => call.keys.every((key) => keys.has(key)))
          .slice(0, MAX_TURN_CALLS),
    }
  }

  /** Takes in what a turn saw. Returns the calls whose rows are out of trouble, which have left the room. */
  finish({ keys, long }: Turn, sightingOf: (key: string) => Sighting, unserved: readonly Request[]): Request[] {
    this.#maxKeys = Math.min(this.#maxKeys * 2, MAX_TURN_KEYS)
    // Calls on several keys would lock their rows anyway. Sent back, they would get in the way of the processes that queue.
    const locking = [...this.#requests.keys()].filter(
      ({ call }) => call.keys.length > 1 && call.keys.every((key) => this.#canBeHad(key, true)),
    )
    const stillWanted = new Set([...unserved, ...locking].flatMap(({ call }) => call.keys))
    for (const key of keys) {
      const sighting = sightingOf(key)
      const { outcome, revision, holder, bytes } = sighting
      const trouble = this.#troubles.get(key)
      const moved = revision !== trouble?.revision
      const isLong = bytes > LONG_ROW_BYTES
      if (trouble === undefined) this.noteMiss(key, sighting)
      else if (outcome === 'missed' && !moved && holder === trouble.holder && (long || !isLong)) {
        trouble.state = 'held'
        trouble.heldAt = this.#now
        this.#moveToBack(key, trouble)
      } else if (outcome === 'missed' || isLong || stillWanted.has(key) || (outcome === 'written' && moved)) {
        const left = outcome === 'written' ? (revision as number) + 1 : revision
        this.#moveToBack(key, this.#busy({ ...sighting, revision: left }))
      } else this.#troubles.delete(key)
    }
    const freed = [...this.#requests.keys()].filter((request) => !this.isFor(request))
    for (const request of freed) this.#requests.delete(request)
    return freed
  }

  #busy({ revision, holder, bytes }: Pick<Trouble, 'revision' | 'holder' | 'bytes'>): Trouble {
    return { state: 'busy', revision, holder, bytes, since: this.#now, heldAt: this.#now }
  }

  #moveToBack(key: string, trouble: Trouble): void {
    this.#troubles.delete(key)
    this.#troubles.set(key, trouble)
  }

  #waitingByKey(): Map<string, Request[]> {
    const waiting = new Map<string, Request[]>()
    for (const request of this.#requests.keys()) {
      for (const key of request.call.keys) {
        if (this.#troubles.has(key) && !waiting.get(key)?.push(request)) waiting.set(key, [request])
      }
    }
    return waiting
  }

  /** Either long rows or short ones, with the other rows of their calls. A call that a held row stops has none locked for it. */
  #keysOfTurn(waiting: ReadonlyMap<string, readonly Request[]>, long: boolean): Set<string> {
    const keys = new Set<string>()
    let bytes = 0
    for (const [key, trouble] of this.#troubles) {
      if (!waiting.has(key) || trouble.state === 'suspect' || trouble.bytes > LONG_ROW_BYTES !== long) continue
      keys.add(key)
      for (const { call } of waiting.get(key) ?? []) {
        if (call.keys.every((other) => this.#canBeHad(other, long))) for (const other of call.keys) keys.add(other)
        if (keys.size >= this.#maxKeys) return keys
      }
      bytes += trouble.bytes
      if (bytes >= MAX_TURN_BYTES) break
    }
    return keys
  }

  #canBeHad(key: string, long: boolean): boolean {
    const trouble = this.#troubles.get(key)
    return trouble === undefined || (trouble.state === 'busy' && (long || trouble.bytes <= LONG_ROW_BYTES))
  }

  #tick(tickMs: number): void {
    const timeout = this.#timeout
    this.#now += tickMs
    const late: Request[] = []
    let problem: string | undefined
    for (const [request, cameAt] of this.#requests) {
      request.waitedMs += tickMs
      if (request.waitedMs < timeout) continue
      const { keys } = request.call
      const held = keys.find((key) => this.#wasHeldAfter(key, cameAt))
      if (held === undefined && request.waitedMs < timeout * MOST_TIMEOUTS) continue
      const key = held ?? (keys.find((each) => this.#troubles.has(each)) as string)
      const trouble = this.#troubles.get(key)
      if (trouble && held && keys.length > 1) trouble.followUpsUntil = performance.now() + timeout * FOLLOW_UP_SHARE
      problem ??= `the row "${key}" ${held ? `was locked or unreadable for ${timeout} ms` : 'is too busy or too long'}`
      late.push(request)
    }
    if (late.length > 0) this.#dismiss(late, new Error(problem))
    if (this.#requests.size > 0) return
    clearInterval(this.#ticks)
    this.#ticks = undefined
  }

  #wasHeldAfter(key: string, time: number): boolean {
    const { since = 0, heldAt = 0 } = this.#troubles.get(key) ?? {}
    return heldAt > time && heldAt - since >= this.#timeout * HELD_SHARE
  }

  #dismiss(requests: readonly Request[], error: Error): void {
    for (const request of requests) this.#requests.delete(request)
    if (requests.length > 0) this.#turnAway(requests, error)
  }
}

function expectsFollowUps(trouble: Trouble | undefined): boolean {
  return performance.now() < (trouble?.followUpsUntil ?? 0)
}
