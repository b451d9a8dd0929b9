import type { Awaitable } from '../awaitable.js'
import { sharedByCopies } from '../copies.js'
import { elapsedNow } from '../elapsed.js'
import { platform } from '../platform.js'
import type { Urgency } from '../stores/admin-backend.js'
import type { AdminStore } from '../stores/admin-store.js'
import { inBackground, type Timer } from '../timer.js'
import type { Admin } from './admin.js'
import { EarlierListings, publish } from './listing.js'

/** Also how soon a chore that failed is tried again. */
const TICK_MS = 250
/** A timer that has not fired for this long was frozen, or ended with the request that set it. */
const LOST_MS = 1000
/** Often, in case the store has lost its data. */
const LISTING_EVERY_MS = 10_000

type Task = (admin: Admin, urgency: Urgency) => Awaitable<void>

const sendBlocked: Task = ({ blockedKeys }, urgency) => blockedKeys.send(urgency)
const sendHeavy: Task = ({ heavyKeys }, urgency) => heavyKeys.send(urgency)
const sendOwn: Task = ({ live }, urgency) => live.ownPolicies.send(urgency)
const sendHistory: Task = ({ changes }, urgency) => changes.send(urgency)

const upkeeps = sharedByCopies('upkeeps', () => new WeakMap<AdminStore, Upkeep>())

/**
 * Keeps all the `admin` limiters of one store in step with other processes, on one timer. It starts a chore for all of
 * them in one tick, so the store sends it as one call. It keeps neither the process nor a limiter alive.
 */
export class Upkeep {
  readonly earlierListings: EarlierListings
  readonly #store: AdminStore
  /** The oldest first. */
  readonly #admins = new Set<WeakRef<Admin>>()
  readonly #chores = [
    new Chore(1000, ({ live }, urgency) => live.read(urgency)),
    new Chore(500, sendBlocked),
    new Chore(500, sendOwn),
    new Chore(500, sendHistory),
    new Chore(5000, sendHeavy),
    new Chore(60_000, ({ live }) => live.ownPolicies.renew()),
  ]
  #publishedAt = new WeakMap<Admin, number>()
  #newcomers: WeakRef<Admin>[] = []
  #welcoming = false
  #timer: Timer | undefined
  #tickedAt = 0
  #publishing = false
  /** The latest write of listings. `close` waits for it, so a process with one call is listed too. */
  #published: Promise<void> | undefined

  static of(store: AdminStore): Upkeep {
    const upkeep = upkeeps.get(store) ?? new Upkeep(store)
    upkeeps.set(store, upkeep)
    return upkeep
  }

  private constructor(store: AdminStore) {
    this.#store = store
    this.earlierListings = new EarlierListings(store)
    store.beforeClose = () => this.#close()
  }

  get admins(): Admin[] {
    for (const reference of this.#admins) if (!reference.deref()) this.#admins.delete(reference)
    return [...this.#admins].flatMap((reference) => reference.deref() ?? [])
  }

  add(admin: Admin): void {
    const reference = new WeakRef(admin)
    this.#admins.add(reference)
    if (!this.#store.shared || platform.endsWithRequest) return
    this.#newcomers.push(reference)
    if (!this.#welcoming) void this.#welcome()
  }

  /** Each call of a limiter comes here. It starts the timer, or takes the place of one that has stopped firing. */
  keepRunning(): void {
    if (!this.#store.shared || this.#store.closing) return
    const now = elapsedNow()
    if (this.#timer !== undefined && now - this.#tickedAt < LOST_MS) return
    if (this.#timer !== undefined) this.#tick(Math.floor((now - this.#tickedAt) / TICK_MS))
    this.#stop()
    this.#tickedAt = now
    this.#timer = inBackground(setInterval(() => this.#tick(1), TICK_MS))
  }

  /** Publishes the listings that are due without waiting for a tick, which a short life may not have. */
  publishSoon(): void {
    if (!this.#store.shared) return
    // The other limiters' reads came in the same answer.
    platform.nextTurn(() => {
      if (!this.#store.closing) void this.#publish(this.admins)
    })
  }

  /** Has all of them published at the next tick. The command finds no limiter in a store that has lost its data. */
  renewListings(): void {
    this.#publishedAt = new WeakMap()
  }

  /** Lists new limiters for the command even if they get no call. Those that are made meanwhile share the next read. */
  async #welcome(): Promise<void> {
    this.#welcoming = true
    while (this.#newcomers.length > 0) {
      // The code that is running may make more.
      await undefined
      const admins = this.#newcomers.splice(0).flatMap((reference) => reference.deref() ?? [])
      if (this.#store.closing) break
      this.keepRunning()
      // The app may not have connected its client yet, and that is no outage until a call needs the store.
      await Promise.allSettled(admins.map(async ({ live }) => live.read('background')))
    }
    this.#welcoming = false
    if (!this.#store.closing) void this.#publish(this.admins)
  }

  #tick(ticks: number): void {
    this.#tickedAt = elapsedNow()
    const { admins } = this
    if (admins.length === 0) this.#stop()
    for (const chore of this.#chores) chore.tick(admins, ticks)
    void this.#publish(admins)
  }

  async #publish(admins: readonly Admin[]): Promise<void> {
    if (this.#publishing) return
    const now = performance.now()
    // After a hot reload, the latest limiter of a name speaks for it.
    const latest = new Map(admins.filter(({ isListed }) => isListed).map((admin) => [admin.name, admin]))
    // The listing that it replaces may be all that says what an override was set for.
    const due = [...latest.values()].filter(
      (admin) => admin.live.isMended && now >= (this.#publishedAt.get(admin) ?? -LISTING_EVERY_MS) + LISTING_EVERY_MS,
    )
    this.#publishing = true
    try {
      this.#published = publish(
        this.#store,
        due.map((admin) => admin.listing()),
      )
      await this.#published
      for (const admin of due) this.#publishedAt.set(admin, now)
    } catch {
      // They are still due at the next tick.
    } finally {
      this.#publishing = false
    }
  }

  #stop(): void {
    clearInterval(this.#timer)
    this.#timer = undefined
  }

  #close(): Promise<unknown> {
    this.#stop()
    const { admins } = this
    for (const { live } of admins) live.stopTimer()
    const tasks = [sendBlocked, sendHeavy, sendOwn, sendHistory]
    return Promise.allSettled([
      this.#published,
      ...admins.flatMap((admin) => tasks.map((task) => task(admin, 'caller'))),
    ])
  }
}

/** Something that each limiter does every so often. One whose node is slow to answer holds up no other. */
class Chore {
  readonly #everyTicks: number
  readonly #task: Task
  readonly #busy = new WeakSet<Admin>()
  #ticksLeft: number

  constructor(everyMs: number, task: Task) {
    this.#ticksLeft = this.#everyTicks = everyMs / TICK_MS
    this.#task = task
  }

  tick(admins: readonly Admin[], ticks: number): void {
    this.#ticksLeft -= ticks
    if (this.#ticksLeft > 0) return
    this.#ticksLeft = this.#everyTicks
    for (const admin of admins) if (!this.#busy.has(admin)) void this.#run(admin)
  }

  async #run(admin: Admin): Promise<void> {
    this.#busy.add(admin)
    try {
      await this.#task(admin, 'background')
    } catch {
      this.#ticksLeft = 0
    } finally {
      this.#busy.delete(admin)
    }
  }
}
