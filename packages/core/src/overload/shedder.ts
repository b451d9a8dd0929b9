import { invalidOption } from '../errors.js'
import { type Observer, Observers } from '../limiter/observers.js'
import { checkOptionNames, flag, printableName, wholeNumber } from '../options/checks.js'
import { type Duration, duration } from '../options/duration.js'
import { platform } from '../platform.js'
import { Pulse } from '../pulse.js'
import type { ShedEvent } from '../shedder-events.js'
import { checkSignal, onShutdown, type ShutdownOptions } from '../shutdown.js'
import { EventLoop } from './event-loop.js'
import type { Item } from './fair-queue.js'
import type { LanedRoute } from './laned-route.js'
import { LoadControl, type Work } from './load-control.js'

export interface ShedderOptions extends ShutdownOptions {
  /** Identifies it in metrics and alerts. Default `'default'`. */
  name?: string | undefined
  /** The longest that work waits once overload is proven, or a given `concurrency` is reached. Default `'100ms'`. */
  maxWait?: Duration | undefined
  /** How many may be at work: a fixed number, or bounds on the number that it learns. Default: learnt. */
  concurrency?: number | { min?: number | undefined; max?: number | undefined } | undefined
  observers?: readonly Observer[] | undefined
  /** Starts all work at once, and tells the observers what it would have shed. */
  dryRun?: boolean | undefined
}

export const SHEDDER_OPTIONS: readonly string[] = ['name', 'maxWait', 'concurrency', 'observers', 'dryRun', 'signal']

type OnTurn = (work: Work | undefined) => void

/** Load control with what `shed` and `createShedder` share: options, dry runs, shutdown and events. */
export class Shedder {
  readonly name: string
  readonly dryRun: boolean
  /** False under a fixed `concurrency`. */
  readonly tellsRoutesApart: boolean
  readonly #maxWait: number
  readonly #signal: AbortSignal | undefined
  readonly #observers: Observers | undefined
  readonly #control: LoadControl
  readonly #told = { concurrency: 0, changes: 0, routes: new Set<LanedRoute>() }

  constructor(options: ShedderOptions = {}) {
    checkOptionNames(options, SHEDDER_OPTIONS)
    const { name = 'default', maxWait = '100ms', concurrency = {}, dryRun = false } = options
    this.name = printableName('name', name)
    this.dryRun = flag('dryRun', dryRun)
    this.#maxWait = duration('maxWait', maxWait, 0)
    this.#signal = checkSignal(options.signal)
    this.#observers = Observers.of(options.observers)
    const [min, max] = boundsOf(concurrency)
    this.#control = new LoadControl(new EventLoop(), { maxWait: this.#maxWait, min, max, dryRun: this.dryRun })
    this.tellsRoutesApart = this.#control.learns
    this.#tellLimits()
  }

  /** With no name, the route of all work that has none of its own. */
  routeOf(name?: string): LanedRoute {
    return this.#control.routeOf(name)
  }

  /** Returns the work if it may start at once. Otherwise call `wait`, in a dry run too. */
  enter(route: LanedRoute): Work | undefined {
    const control = this.#control
    if (!this.dryRun) return control.enter(route)
    return control.wouldShed(route) ? undefined : control.count(route)
  }

  /**
   * Calls `onTurn` once, perhaps before it returns: with the work, or with undefined if it is shed. A later call comes in
   * no particular async context. Returns a function that leaves the queue, and does nothing after the turn.
   */
  wait(route: LanedRoute, item: Item, onTurn: OnTurn): () => void {
    if (this.dryRun) onTurn(this.#pretendToShed(route, item))
    else if (this.#maxWait === 0 && this.#control.isFull) onTurn(this.#shed(item, 'overload', 0))
    else if (this.#signal?.aborted) onTurn(this.#shed(item, 'shutdown', 0))
    else if (platform.endsWithRequest) return this.#queueWithPulse(route, item, onTurn)
    else return this.#queue(route, item, onTurn)
    return () => {}
  }

  /** Counts work that starts whatever the load. */
  count(route: LanedRoute): Work {
    return this.#control.count(route)
  }

  /** Work that `failed` is no evidence that the service is fast. A second call does nothing. */
  finish(work: Work, failed: boolean): void {
    this.#control.finish(work, failed)
    if (this.#observers) this.#tellLimits()
  }

  /** Stops counting work whose time says nothing about the service. */
  discard(work: Work): void {
    this.#control.discard(work)
  }

  /** Tells the observers of work that a circuit breaker turned away. */
  noteCircuitOpen(item: Item): void {
    this.#shed(item, 'circuit-open', 0)
  }

  #pretendToShed(route: LanedRoute, item: Item): Work {
    const { isFull } = this.#control
    this.#shed(item, 'overload', 0)
    const work = this.count(route)
    // A live shedder would not have it at work.
    if (isFull) this.discard(work)
    return work
  }

  #queue(route: LanedRoute, item: Item, onTurn: OnTurn): () => void {
    const stopListening = onShutdown(this.#signal, () => {
      if (leave()) onTurn(this.#shed(item, 'shutdown', performance.now() - queued.since))
    })
    const queued = this.#control.wait(route, item, (work, waitedMs) => {
      stopListening()
      if (work) this.#observers?.tell('workWaited', { limiter: this.name, priority: item.priority, waitedMs })
      else this.#shed(item, 'overload', waitedMs)
      onTurn(work)
    })
    const leave = (): boolean => {
      stopListening()
      return this.#control.leave(queued)
    }
    return leave
  }

  /** The request takes its turn itself, so that a turn given to a cancelled one can be taken back. */
  #queueWithPulse(route: LanedRoute, item: Item, onTurn: OnTurn): () => void {
    let turn: { readonly work?: Work | undefined } | undefined
    const takeTurn = (): void => {
      if (turn === undefined) this.#control.poll()
      else if (pulse.stop()) onTurn(turn.work)
    }
    const giveUp = (): void => {
      leave()
      if (turn?.work) this.discard(turn.work)
      turn = {}
    }
    const pulse = new Pulse(takeTurn, giveUp)
    const leave = this.#queue(route, item, (work) => {
      turn = { work }
      pulse.nudge()
    })
    return () => {
      if (pulse.stop()) giveUp()
    }
  }

  #shed({ priority }: Item, reason: ShedEvent['reason'], waitedMs: number): undefined {
    this.#observers?.tell('workShed', { limiter: this.name, priority, waitedMs, reason, dryRun: this.dryRun })
  }

  #tellLimits(): void {
    const { name: limiter } = this
    const { concurrency, lanes } = this.#control
    const told = this.#told
    if (concurrency !== told.concurrency) {
      told.concurrency = concurrency
      this.#observers?.tell('concurrencyChanged', { limiter, concurrency })
    }
    if (lanes.changes === told.changes) return
    const before = told.routes
    told.changes = lanes.changes
    told.routes = new Set(lanes.limited?.routes)
    for (const route of new Set([...before, ...told.routes])) {
      const limited = told.routes.has(route)
      if (limited !== before.has(route)) this.#observers?.tell('routeChanged', { limiter, route: route.name, limited })
    }
  }
}

function boundsOf(concurrency: NonNullable<ShedderOptions['concurrency']>): [min: number, max: number] {
  if (typeof concurrency !== 'object') {
    const fixed = wholeNumber('concurrency', concurrency, 1)
    return [fixed, fixed]
  }
  checkOptionNames(concurrency, ['min', 'max'], 'concurrency')
  const { min = 1, max = Number.POSITIVE_INFINITY } = concurrency
  wholeNumber('concurrency.min', min, 1)
  if (max !== Number.POSITIVE_INFINITY) wholeNumber('concurrency.max', max, 1)
  if (min > max) throw invalidOption('concurrency.min', min, `give no more than "concurrency.max", which is ${max}`)
  return [min, max]
}
