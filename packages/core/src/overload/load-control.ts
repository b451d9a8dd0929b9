import { platform } from '../platform.js'
import { AtWork, type Work as WorkOn } from './at-work.js'
import type { Item } from './fair-queue.js'
import { BURST_MS, type Queued as QueuedFor } from './lane.js'
import { LanedRoute } from './laned-route.js'
import { type Lane, Lanes } from './lanes.js'
import { OTHER_ROUTE, Routes } from './routes.js'

export type Work = WorkOn<LanedRoute>
export type Queued = QueuedFor<LanedRoute>

const MAX_QUEUED = 10_000
/** A longer name is kept as its digest. */
const LONGEST_TENANT = 128
/** Work stops counting after this long, or after four times what work has lately taken: it may never end. */
const LONGEST_WORK_MS = 30_000
/** An event loop that has not rested for this long is saturated. */
const SATURATED_MS = 20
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

export interface LoadSettings {
  readonly maxWait: number
  /** Bounds on the number at work. */
  readonly min: number
  readonly max: number
  /** Nothing may be held, so no experiment is made. */
  readonly dryRun?: boolean
}

/**
 * Admits work while the service keeps up. Otherwise work waits here, where priorities and deadlines can act on it, instead
 * of in the kernel or in a pool.
 */
export class LoadControl {
  readonly lanes: Lanes
  /** False under a fixed `concurrency`, where routes do not matter. */
  readonly learns: boolean
  readonly #runtime: Runtime
  readonly #maxWait: number
  readonly #max: number
  readonly #routes: Routes<LanedRoute>
  readonly #atWork = new AtWork<LanedRoute>()
  #longestWorkMs = LONGEST_WORK_MS
  /** Near enough to now for the routes' ages, and it spares each request a look at the clock. */
  #lastStart = 0
  #turnDue = false
  #quietTurns = 0
  #sliceEndsAt = 0
  #readingSince: number | undefined
  #timer: { readonly at: number; readonly cancel: () => void } | undefined

  constructor(runtime: Runtime, { maxWait, min, max, dryRun }: LoadSettings) {
    this.lanes = new Lanes(dryRun ? Number.POSITIVE_INFINITY : min)
    this.#runtime = runtime
    this.#maxWait = maxWait
    this.#max = max
    this.learns = min < max
    this.#routes = new Routes((name) => new LanedRoute(name, this.lanes.free))
  }

  /** How many requests of the limited routes may be at work. */
  get concurrency(): number {
    return Math.min(this.#max, this.lanes.limited?.limit?.value ?? Number.POSITIVE_INFINITY)
  }

  routeOf(name: string = OTHER_ROUTE): LanedRoute {
    return this.#routes.get(name, this.#lastStart)
  }

  /** Returns the work if it may start at once. Otherwise call `wait`. */
  enter(route: LanedRoute): Work | undefined {
    const now = this.#runtime.now()
    const { lane } = route
    const isSaturated = this.#runtime.busyMs(now) > SATURATED_MS
    if (this.#isFull(now) || isSaturated || !lane.hasRoom || lane.queue.size > 0) return undefined
    // Fair shares must see all of a tenant's requests, and a turn that is due may be another lane's.
    if (lane.isRefusing(now) || (this.#turnDue && this.#isOwedFirst(lane))) return undefined
    return this.#start(route, now)
  }

  /** Whether the user's own `concurrency` is reached. */
  get isFull(): boolean {
    return this.#isFull(this.#runtime.now())
  }

  /** For a dry run, where nothing waits: whether the work would probably have been shed. */
  wouldShed(route: LanedRoute): boolean {
    const now = this.#runtime.now()
    return this.#runtime.busyMs(now) > BURST_MS || this.#isFull(now) || route.isFallingBehind()
  }

  /** Counts work that starts whatever the load. */
  count(route: LanedRoute): Work {
    return this.#start(route, this.#runtime.now())
  }

  /** `onTurn` is called once, and at once if the queue is full of work that matters as much. */
  wait(route: LanedRoute, { priority, tenant }: Item, onTurn: Queued['onTurn']): Queued {
    const now = this.#runtime.now()
    const queued = { route, priority, tenant: boundedTenant(tenant), since: now, lead: 0, onTurn }
    const { lane } = route
    this.#quietTurns = 0
    lane.add(queued)
    if (lane.queue.size > MAX_QUEUED) {
      if (lane.limit?.isProven === false && !lane.outlastsOverflow(now)) this.lanes.lift(lane, now)
      const surplus = lane.queue.surplus as Queued
      if (lane.hasRoom && !lane.isOverloaded(now) && !this.#isFull(now))
        this.#admit(lane, lane.queue.next as Queued, now)
      else this.#shed(lane, surplus, now)
    }
    this.#advanceSoon()
    return queued
  }

  /** Takes it out of the queue without a word. Returns false if it has had its turn. */
  leave(queued: Queued): boolean {
    if (!this.lanes.all.some(({ queue }) => queue.delete(queued))) return false
    if (this.lanes.all.every(({ queue }) => queue.size === 0)) this.#setTimer(Number.POSITIVE_INFINITY, 0)
    return true
  }

  /** Work that `failed` is no evidence that the service is fast. A second call does nothing. */
  finish(work: Work, failed = false): void {
    const now = this.#runtime.now()
    const { route, startedAt } = work
    const latencyMs = now - startedAt
    const isFast = failed && latencyMs < (route.slowedMs ?? route.usualMs ?? Number.POSITIVE_INFINITY)
    if (!this.#end(work, isFast ? undefined : latencyMs) || isFast) return
    this.#longestWorkMs = Math.max(LONGEST_WORK_MS, 4 * latencyMs, 0.99 * this.#longestWorkMs)
    if (this.learns) this.lanes.ended(route, now)
  }

  /** Stops counting work whose time says nothing about the service. */
  discard(work: Work): void {
    this.#end(work, undefined)
  }

  /** Does what its timer would, in case that has been lost. */
  poll(): void {
    this.#advanceSoon()
  }

  #start(route: LanedRoute, now: number): Work {
    const work = this.#atWork.add(route, now)
    this.#lastStart = now
    route.atWork++
    route.lane.atWork++
    if (this.learns) this.lanes.started(work, this.#atWork.count)
    return work
  }

  /** Returns false if it had ended already. */
  #end(work: Work, latencyMs: number | undefined): boolean {
    if (work.ended) return false
    work.ended = true
    if (work.cohorts) for (const cohort of work.cohorts) cohort.end(work.startedAt, latencyMs)
    if (work.counts) this.#stopCounting(work)
    if (this.#timer) this.#advanceSoon()
    return true
  }

  /** No cohort can wait for it any longer. */
  #lapse(work: Work): void {
    for (const cohort of work.cohorts ?? []) cohort.end(work.startedAt, undefined)
    work.cohorts = undefined
    this.#stopCounting(work)
  }

  #stopCounting(work: Work): void {
    this.#atWork.delete(work)
    work.route.atWork--
    work.route.lane.atWork--
  }

  #isFull(now: number): boolean {
    const atWork = this.#atWork
    while (atWork.oldest && now - atWork.oldest.startedAt >= this.#longestWorkMs) this.#lapse(atWork.oldest)
    return atWork.count >= this.#max
  }

  #isOwedFirst(lane: Lane): boolean {
    const hasWaiters = (other: Lane): boolean => other !== lane && other.hasRoom && other.queue.size > 0
    return this.#atWork.count + 1 >= this.#max && this.lanes.all.some(hasWaiters)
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
    let wakeAt = Number.POSITIVE_INFINITY
    let ready: Lane | undefined
    for (const lane of this.lanes.all) {
      if (now >= lane.givesUpAt) this.lanes.lift(lane, now)
      const dueAt = this.#expire(lane, now)
      const { next } = lane.queue
      if (next === undefined) continue
      wakeAt = Math.min(wakeAt, dueAt, lane.givesUpAt)
      if (lane.hasRoom && (ready === undefined || goesBefore(next, ready.queue.next as Queued))) ready = lane
    }
    this.lanes.tidy()
    if (ready && !this.#isFull(now)) {
      this.#advanceSoon()
      if (this.#mayWork(now)) this.#admit(ready, ready.queue.next as Queued, now)
    } else {
      const lapsesAt = (this.#atWork.oldest?.startedAt ?? now) + this.#longestWorkMs
      const waits = this.lanes.all.some(({ queue }) => queue.size > 0)
      this.#setTimer(waits ? Math.min(wakeAt, lapsesAt) : Number.POSITIVE_INFINITY, now)
    }
  }

  /** Refuses what has waited too long. Returns when to look again. */
  #expire(lane: Lane, now: number): number {
    for (let oldest = lane.queue.oldest; oldest; oldest = lane.queue.oldest) {
      const isFull = this.#isFull(now)
      // With room, it needs only a turn of the loop.
      const longestWait = lane.hasRoom && !isFull ? Math.max(this.#maxWait, SATURATED_MS) : this.#maxWait
      if (now < oldest.since + longestWait) return oldest.since + longestWait
      if (!isFull && !lane.isOverloaded(now)) return Math.max(oldest.since + lane.patienceMs, now + this.#maxWait + 10)
      if (!isFull && lane.mayOverdraw(oldest)) this.#admit(lane, oldest, now)
      else this.#shed(lane, oldest, now)
    }
    return Number.POSITIVE_INFINITY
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

  #admit(lane: Lane, queued: Queued, now: number): void {
    lane.queue.take(queued)
    queued.onTurn(this.#start(queued.route, now), now - queued.since)
  }

  #shed(lane: Lane, queued: Queued, now: number): void {
    if (!this.#isFull(now)) lane.noteRefused(now)
    lane.queue.delete(queued)
    queued.onTurn(undefined, now - queued.since)
  }

  #setTimer(at: number, now: number): void {
    if (at === this.#timer?.at) return
    this.#timer?.cancel()
    const fire = (): void => {
      this.#timer = undefined
      this.#advanceSoon()
    }
    this.#timer = Number.isFinite(at) ? { at, cancel: this.#runtime.after(Math.ceil(at - now), fire) } : undefined
  }
}

function boundedTenant(name: string): string {
  return name.length > LONGEST_TENANT ? platform.sha256(name, 'utf16le') : name
}

function goesBefore(one: Queued, other: Queued): boolean {
  return one.priority === other.priority ? one.since < other.since : one.priority > other.priority
}
