import { AtWork, LONGEST_WORK_MS, type Work } from './at-work.js'
import { ConcurrencyLimit } from './concurrency-limit.js'
import { PriorityQueue } from './priority-queue.js'

const MAX_QUEUED = 10_000
/** An event loop that has not rested for this long is saturated. */
const SATURATED_MS = 20
/** A queue may be the wake of a pause for this long. Meanwhile a late turn is given, up to twice `maxWait`. */
const GRACE_MS = 500
/** A saturated loop works for this long, and then reads what has arrived, for `LONGEST_READ_MS` at most. */
const WORK_SLICE_MS = 4
const LONGEST_READ_MS = 10
/** A new connection takes one turn of the loop to be accepted, and another to be read. */
const QUIET_TURNS = 2

/** What load control needs of the process, so that a simulation can stand in for it. */
export interface Runtime {
  now(): number
  /** How long the event loop has gone without a rest. */
  busyMs(now: number): number
  /** Calls back in the next turn of the event loop. */
  nextTurn(callback: () => void): void
  /** Returns a function that cancels it. */
  after(milliseconds: number, callback: () => void): () => void
}

export interface Queued {
  readonly priority: number
  readonly since: number
  /** Gets the work if its turn has come, and undefined if it is shed. */
  readonly onTurn: (work: Work | undefined, waitedMs: number) => void
}

/**
 * Admits work while the service keeps up. Otherwise work waits here, where priorities and deadlines can act on it, instead
 * of in the kernel or in a pool.
 */
export class LoadControl {
  readonly limit: ConcurrencyLimit
  readonly #runtime: Runtime
  readonly #maxWait: number
  readonly #atWork = new AtWork()
  readonly #queue = new PriorityQueue<Queued>()
  #graceUntil = 0
  #shedAt = Number.NEGATIVE_INFINITY
  #turnDue = false
  #quietTurns = 0
  #sliceEndsAt = 0
  #readingSince: number | undefined
  #timer: { readonly at: number; readonly cancel: () => void } | undefined

  constructor(runtime: Runtime, maxWait: number, min: number, max: number) {
    this.limit = new ConcurrencyLimit(min, max)
    this.#runtime = runtime
    this.#maxWait = maxWait
  }

  /** Returns the work if it may start at once. Otherwise call `wait`. */
  enter(): Work | undefined {
    const now = this.#runtime.now()
    const saturated = this.#runtime.busyMs(now) > SATURATED_MS
    return this.#hasRoom(now) && !saturated && this.#queue.size === 0 ? this.#atWork.add(now) : undefined
  }

  /** Counts work that starts whatever the load. */
  count(): Work {
    return this.#atWork.add(this.#runtime.now())
  }

  /** For a dry run, where nothing waits: whether work that `enter` turned down would probably have been shed. */
  isOverloaded(): boolean {
    return this.#atWork.count >= this.limit.value || this.#runtime.busyMs(this.#runtime.now()) > GRACE_MS
  }

  /** `onTurn` is called once, and at once if the queue is full of work that matters as much. */
  wait(priority: number, onTurn: Queued['onTurn']): Queued {
    const now = this.#runtime.now()
    const queued = { priority, since: now, onTurn }
    if (this.#queue.size === 0 && now - this.#shedAt > 2 * GRACE_MS) this.#graceUntil = now + GRACE_MS
    this.#quietTurns = 0
    this.#queue.add(queued)
    if (this.#queue.size > MAX_QUEUED) this.#shed(this.#queue.last as Queued, now)
    this.#advanceSoon()
    return queued
  }

  /** Takes it out of the queue without a word. Returns false if it has had its turn. */
  leave(queued: Queued): boolean {
    if (!this.#queue.delete(queued)) return false
    if (this.#queue.size === 0) this.#setTimer(undefined)
    return true
  }

  /** A second call does nothing. */
  finish(work: Work): void {
    if (!work.counts) return
    const now = this.#runtime.now()
    this.limit.finished(now, now - work.startedAt, this.#atWork.count, this.#queue.size)
    this.discard(work)
  }

  /** Stops counting work whose time says nothing about the service. */
  discard(work: Work): void {
    if (this.#atWork.delete(work) && this.#queue.size > 0) this.#advanceSoon()
  }

  #hasRoom(now: number): boolean {
    this.#atWork.dropOverdue(now)
    return this.#atWork.count < this.limit.value
  }

  #advanceSoon(): void {
    if (this.#turnDue) return
    this.#turnDue = true
    this.#runtime.nextTurn(this.#advance)
  }

  /** Starts one piece of work at most, since what it costs is known only after it has run. */
  readonly #advance = (): void => {
    this.#turnDue = false
    const now = this.#runtime.now()
    const hasRoom = this.#hasRoom(now)
    const longestWait = hasRoom && now < this.#graceUntil ? 2 * this.#maxWait : this.#maxWait
    const queue = this.#queue
    while (queue.oldest && now - queue.oldest.since >= longestWait) this.#shed(queue.oldest, now)

    const { next, oldest } = queue
    if (!next || !oldest) this.#setTimer(undefined)
    else if (!hasRoom) {
      const freedAt = (this.#atWork.oldest?.startedAt ?? now) + LONGEST_WORK_MS
      this.#setTimer(Math.min(oldest.since + this.#maxWait, freedAt), now)
    } else {
      this.#advanceSoon()
      if (!this.#mayWork(now)) return
      queue.delete(next)
      next.onTurn(this.#atWork.add(now), now - next.since)
    }
  }

  /** A saturated loop first reads all that has arrived, so that the most important goes next. A flood cannot hold it up. */
  #mayWork(now: number): boolean {
    if (now >= this.#sliceEndsAt && this.#runtime.busyMs(now) > SATURATED_MS) {
      this.#readingSince ??= now
      if (this.#quietTurns++ < QUIET_TURNS && now - this.#readingSince < LONGEST_READ_MS) return false
      this.#sliceEndsAt = now + WORK_SLICE_MS
    }
    this.#quietTurns = 0
    this.#readingSince = undefined
    return true
  }

  #shed(queued: Queued, now: number): void {
    this.#queue.delete(queued)
    this.#shedAt = now
    queued.onTurn(undefined, now - queued.since)
  }

  #setTimer(at: number | undefined, now = 0): void {
    if (at === this.#timer?.at) return
    this.#timer?.cancel()
    const fire = (): void => {
      this.#timer = undefined
      this.#advanceSoon()
    }
    this.#timer = at === undefined ? undefined : { at, cancel: this.#runtime.after(Math.ceil(at - now), fire) }
  }
}
