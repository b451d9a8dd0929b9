import { remedyFor } from '../../copies.js'
import { invalidOption } from '../../errors.js'
import { type Duration, duration } from '../../options/duration.js'
import { warn } from '../../warnings.js'
import type { AdminBackend } from '../admin-backend.js'
import { AdminHost } from '../admin-host.js'
import { type Clock, checkedClock } from '../clock.js'
import { memoryStore } from '../memory/memory-store.js'
import type { Prefetcher } from '../prefetch/prefetcher.js'
import { type LocalLedger, openAdmin, openLedger, type SharedLedger, type Store } from '../store.js'
import { Alarms } from './alarms.js'
import { Backlog } from './backlog.js'
import { Breaker } from './breaker.js'
import { Debts } from './debts.js'
import { Failover } from './failover.js'
import { Watchdog } from './watchdog.js'

/** The options that every shared store takes. */
export interface SharedStoreOptions {
  timeout?: Duration | undefined
  fallback?: Store | undefined
  clock?: Clock | undefined
}

/** What this process keeps for one shared store, whatever its database: which nodes are down, and all that it owes. */
export class SharedState {
  readonly timeout: number
  /** The store's test clock, if it has one. */
  readonly clock: Clock | undefined
  /** Where its limiters remember the store's answers, and count during an outage. */
  readonly fallback: Store
  readonly alarms: Alarms = new Alarms()
  readonly breaker: Breaker
  readonly debts: Debts
  /** What has been charged ahead. Ending one refunds what is left of it. */
  readonly batches: Set<{ end(): void }> = new Set()
  /** From the start of `close`, or from the end of the last work that it lets finish. */
  closed = false
  readonly #backlogs: Backlog[] = []
  #underWay = 0
  #unfinished = 0
  /** Rises whenever the store answers. */
  #answers = 0
  #closing: Promise<void> | undefined

  constructor({ timeout, fallback, clock }: SharedStoreOptions, defaultTimeout: number) {
    this.timeout = duration('timeout', timeout === undefined ? defaultTimeout : timeout)
    this.clock = clock === undefined ? undefined : checkedClock(clock)
    this.fallback = fallback === undefined ? memoryStore({ clock }) : fallback
    this.breaker = new Breaker(this.alarms, this.timeout, () => this.debts.payAll())
    this.debts = new Debts(this.alarms, checkFallback(this.fallback).clock, () => this.#answers++)
  }

  /** The object that users get. `adminBackend` is first called by a limiter with `admin`, so it may load its code then. */
  newStore(ledgerOf: (limiterName: string) => SharedLedger, adminBackend: () => AdminBackend): Store {
    let admin: AdminHost | undefined
    return {
      close: () => this.#close(admin?.close()),
      [openLedger]: ledgerOf,
      [openAdmin]: () => {
        admin ??= new AdminHost(adminBackend())
        if (this.closed) void admin.close()
        return admin
      },
    }
  }

  /** Each call begins with this. It does what timers have left undone, and gives what to wait for, which never rejects. */
  catchUp(): Promise<void> | undefined {
    this.alarms.ringOverdue()
    return this.breaker.recheck()
  }

  /** The store makes the layers in front of its ledger, so that a bundle without a shared store lacks their code. */
  newFailover(...args: ConstructorParameters<typeof Failover>): Failover {
    return new Failover(...args)
  }

  /** A limiter without the option never loads it. */
  newPrefetcher(failover: Failover): Prefetcher {
    const loaded: typeof import('../prefetch/prefetcher.js') = require('../prefetch/prefetcher.js')
    return new loaded.Prefetcher(failover)
  }

  /** The backlog of one node. */
  newBacklog(canSend: () => boolean): Backlog {
    const backlog = new Backlog(this.alarms, canSend, () => this.#answers++)
    this.#backlogs.push(backlog)
    return backlog
  }

  /** `close` waits for a call from here until `callEnded`. */
  callBegan(): void {
    this.#underWay++
  }

  callEnded(answered: boolean): void {
    this.#underWay--
    if (answered) this.#answers++
  }

  /** Has `close` wait for the call. */
  track<Result>(call: PromiseLike<Result>): PromiseLike<Result> {
    this.callBegan()
    call.then(
      () => this.callEnded(true),
      () => this.callEnded(false),
    )
    return call
  }

  /** Lets work of several calls reach the store to its end, even if `close` begins meanwhile. */
  letFinish(work: Promise<void>): void {
    if (this.#closing) return
    this.#unfinished++
    const finished = (): void => {
      if (--this.#unfinished === 0 && this.#closing) this.closed = true
    }
    this.track(work.then(finished, finished))
  }

  /** Sends all that is owed, for as long as the store keeps answering. `alsoClosing` is the store's own last work. */
  #close(alsoClosing: Promise<void> | undefined): Promise<void> {
    if (alsoClosing) this.track(alsoClosing)
    this.closed ||= this.#unfinished === 0
    this.#closing ??= this.#sendAll().then(() => this.#stop())
    return this.#closing
  }

  #sendAll(): Promise<void> {
    return new Promise((resolve) => {
      let answers = this.#answers
      const send = (): void => {
        for (const batch of this.batches) batch.end()
        if (this.#underWay + this.debts.size + this.#backlogSize() === 0) {
          watchdog.clear(this)
          resolve()
        } else if (watchdog.has(this)) {
          if (answers !== this.#answers) watchdog.watch(this)
          answers = this.#answers
          this.breaker.probeNow()
          for (const backlog of this.#backlogs) backlog.flushIfUp()
          if (this.debts.size > 0) this.debts.payAll()
        }
      }
      const watchdog = new Watchdog<object>(this.timeout, send, () => resolve())
      watchdog.watch(this)
      send()
    })
  }

  #stop(): void {
    this.closed = true
    const unsent = this.#backlogSize() + this.debts.clear()
    this.breaker.close()
    for (const backlog of this.#backlogs) backlog.close()
    if (unsent === 0) return
    warn(
      'SPILLWAY_USAGE_DROPPED',
      `The store was closed while it was down, with charges or refunds unsent (${unsent}).`,
    )
  }

  #backlogSize(): number {
    return this.#backlogs.reduce((sum, { size }) => sum + size, 0)
  }
}

function checkFallback(fallback: Store): LocalLedger {
  const ledger = typeof fallback?.[openLedger] === 'function' ? fallback[openLedger]('') : undefined
  if (ledger?.shared === false) return ledger
  throw invalidOption('fallback', fallback, remedyFor(fallback, 'make one with memoryStore()'))
}
