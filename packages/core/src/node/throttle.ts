import { Transform, type TransformCallback } from 'node:stream'
import { checkCallOptions, checkKey } from '../limiter/arguments.js'
import type { Decision } from '../limiter/decision.js'
import type { Engine } from '../limiter/engine.js'
import { engineOf, type Limiter, type PlanOptions } from '../limiter/limiter.js'
import { type Scheduler, schedulerOf } from '../limiter/waiting/scheduler.js'
import { MAX_WAITING } from '../limiter/waiting/wait-queue.js'
import type { RuleSet } from '../policies/rule-set.js'
import { onShutdown } from '../shutdown.js'
import { SLICE_MS, sliceSize } from './slices.js'

/**
 * A stream that costs one unit a byte. Streams of one key share its rate.
 *
 * @example
 * const limiter = createLimiter({ algorithm: 'leaky-bucket', limit: 1_000_000, window: '1s' })
 * await pipeline(source, throttle(limiter, 'backup'), destination)
 */
export function throttle(limiter: Limiter, key: string, options: PlanOptions = {}): Transform {
  checkCallOptions(options, ['plan'])
  const engine = engineOf(limiter)
  return new Throttle(engine, checkKey(key), engine.plans.resolve(options.plan))
}

export class Throttle extends Transform {
  readonly #scheduler: Scheduler
  readonly #dryRun: boolean
  readonly #key: string
  readonly #plan: RuleSet
  readonly #shutdown: AbortSignal | undefined
  readonly #stopWatchingShutdown: () => void
  readonly #destruction = new AbortController()
  #started = false
  #decision: Decision | undefined
  #onDemand: (() => void) | undefined

  /** A `shutdown` fails a stream that is under way. One that starts later fails only if it would have to wait. */
  constructor(engine: Engine, key: string, plan: RuleSet, shutdown?: AbortSignal) {
    super()
    this.#scheduler = schedulerOf(engine)
    this.#dryRun = engine.dryRun
    this.#key = key
    this.#plan = plan
    this.#shutdown = shutdown
    this.#stopWatchingShutdown = onShutdown(shutdown, () => {
      if (this.#started) this.destroy(new Error('The server is shutting down', { cause: shutdown?.reason }))
    })
  }

  override _transform(chunk: Buffer, _encoding: BufferEncoding, done: TransformCallback): void {
    this.#started = true
    this.#pass(chunk).then(() => done(), done)
  }

  /** Small chunks that piled up go as one, so that each does not cost a call to the store. */
  override _writev(writes: { chunk: Buffer }[], done: (error?: Error | null) => void): void {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), 'binary', done)
  }

  override _read(size: number): void {
    this.#onDemand?.()
    super._read(size)
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#stopWatchingShutdown()
    this.#destruction.abort()
    this.#onDemand?.()
    done(error)
  }

  async #pass(chunk: Buffer): Promise<void> {
    for (let start = 0; start < chunk.length; ) {
      const end = start + (await this.#admitUpTo(chunk.length - start))
      const wanted = this.push(chunk.subarray(start, end))
      start = end
      // Bytes that nobody is reading would be charged now and arrive later in a burst.
      if (!wanted && start < chunk.length && !this.destroyed) await this.#demand()
    }
  }

  /** Resolves to the size of the next slice, once that may go. */
  async #admitUpTo(most: number): Promise<number> {
    const { loading } = this.#scheduler.source
    if (loading) await loading
    let size = most
    const shrink = (answer: Decision | undefined): number => {
      size = Math.min(size, sliceSize(this.#scheduler.source.planFor(this.#key, this.#plan).rules, answer))
      return size
    }
    this.#decision = await this.#scheduler.admit({
      key: this.#key,
      plan: this.#plan,
      cost: this.#dryRun ? size : shrink(this.#decision),
      signal: this.#destruction.signal,
      maxQueue: this.#shutdown?.aborted ? 0 : MAX_WAITING,
      // Running a slice ahead absorbs late timers, and lets tiny chunks pass without a timer each.
      slackMs: SLICE_MS,
      shrink,
    })
    void this.#decision.release()
    return size
  }

  #demand(): Promise<void> {
    return new Promise((resolve) => {
      this.#onDemand = resolve
    })
  }
}
