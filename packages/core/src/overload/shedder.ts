import { invalidOption } from '../errors.js'
import { type Observer, Observers } from '../limiter/observers.js'
import { checkOptionNames, flag, printableName, wholeNumber } from '../options/checks.js'
import { type Duration, duration } from '../options/duration.js'
import type { ShedEvent } from '../shedder-events.js'
import { checkSignal, onShutdown, type ShutdownOptions } from '../shutdown.js'
import type { Work } from './at-work.js'
import { EventLoop } from './event-loop.js'
import { LoadControl } from './load-control.js'
import { QueuelessLoop } from './queueless-loop.js'

export interface ShedderOptions extends ShutdownOptions {
  /** Identifies it in metrics and alerts. Default `'default'`. */
  name?: string | undefined
  /** The longest that work waits for its turn. With 0, nothing waits. Default `'100ms'`. */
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
  readonly #maxWait: number
  readonly #signal: AbortSignal | undefined
  readonly #observers: Observers | undefined
  readonly #control: LoadControl
  #toldConcurrency = 0

  constructor(options: ShedderOptions = {}) {
    checkOptionNames(options, SHEDDER_OPTIONS)
    const { name = 'default', maxWait = '100ms', concurrency = {}, dryRun = false } = options
    this.name = printableName('name', name)
    this.dryRun = flag('dryRun', dryRun)
    this.#maxWait = duration('maxWait', maxWait, 0)
    this.#signal = checkSignal(options.signal)
    this.#observers = Observers.of(options.observers)
    const loop = this.#maxWait === 0 ? new QueuelessLoop() : new EventLoop()
    this.#control = new LoadControl(loop, this.#maxWait, ...boundsOf(concurrency))
    this.#tellConcurrency()
  }

  /** Returns the work if it may start at once. Otherwise call `wait`, in a dry run too. */
  enter(): Work | undefined {
    return this.#control.enter()
  }

  /**
   * Calls `onTurn` once, perhaps before it returns: with the work, or with undefined if it is shed. A later call comes in
   * no particular async context. Returns a function that leaves the queue, and does nothing after the turn.
   */
  wait(priority: number, onTurn: OnTurn): () => void {
    if (this.dryRun || this.#maxWait === 0) onTurn(this.#decideNow(priority))
    else if (this.#signal?.aborted) onTurn(this.#shed(priority, 'shutdown', 0))
    else return this.#queue(priority, onTurn)
    return () => {}
  }

  /** Counts work that starts whatever the load. */
  count(): Work {
    return this.#control.count()
  }

  /** A second call does nothing. */
  finish(work: Work): void {
    this.#control.finish(work)
    if (this.#observers) this.#tellConcurrency()
  }

  /** Stops counting work whose time says nothing about the service. */
  discard(work: Work): void {
    this.#control.discard(work)
  }

  /** Without a queue, a loop that has been busy for a moment is no reason to refuse. */
  #decideNow(priority: number): Work | undefined {
    if (!this.#control.isOverloaded()) return this.count()
    this.#shed(priority, 'overload', 0)
    if (!this.dryRun) return undefined
    // A live shedder would not have it at work.
    const work = this.count()
    this.discard(work)
    return work
  }

  #queue(priority: number, onTurn: OnTurn): () => void {
    const stopListening = onShutdown(this.#signal, () => {
      if (leave()) onTurn(this.#shed(priority, 'shutdown', performance.now() - queued.since))
    })
    const queued = this.#control.wait(priority, (work, waitedMs) => {
      stopListening()
      if (work) this.#observers?.tell('workWaited', { limiter: this.name, priority, waitedMs })
      else this.#shed(priority, 'overload', waitedMs)
      onTurn(work)
    })
    const leave = (): boolean => {
      stopListening()
      return this.#control.leave(queued)
    }
    return leave
  }

  #shed(priority: number, reason: ShedEvent['reason'], waitedMs: number): undefined {
    this.#observers?.tell('workShed', { limiter: this.name, priority, waitedMs, reason, dryRun: this.dryRun })
  }

  #tellConcurrency(): void {
    const concurrency = this.#control.limit.value
    if (concurrency === this.#toldConcurrency) return
    this.#toldConcurrency = concurrency
    this.#observers?.tell('concurrencyChanged', { limiter: this.name, concurrency })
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
