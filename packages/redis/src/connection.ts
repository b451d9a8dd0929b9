import { type Breaker, warnOnce } from '@spillway/core/internal'
import slotOf from 'cluster-key-slot'
import { Batcher } from './batcher.js'
import { type Call, encodeBatch } from './calls.js'
import type { ScriptRunner } from './client.js'
import type { Reply } from './replies.js'
import { Watchdog } from './watchdog.js'

interface Request {
  readonly call: Call
  resolve(reply: Reply): void
  reject(error: unknown): void
}

type Batch = readonly Request[]

/** Errors of one call that say that the server takes no writes at all. Any other concerns that call's keys alone. */
const REFUSES_WRITES = /\b(?:OOM|READONLY|MISCONF|NOREPLICAS)\b/
/** A cluster's answer while a slot moves to another node, bare or as ioredis wraps it. It concerns that slot alone. */
const SLOT_IS_MOVING = /^TRYAGAIN\b|^Too many Cluster redirections.*\b(?:TRYAGAIN|MOVED|ASK)\b/
/** How long an unanswered probe holds back the next, which would only queue behind it. A client may have lost it. */
const PROBE_PATIENCE_MS = 5000

/** Sends calls to Redis in batches. Each is answered or rejected by the watchdog's deadline, whatever the client does. */
export class Connection {
  readonly timeout: number
  readonly #runner: ScriptRunner
  readonly #breaker: Breaker
  readonly #batcher = new Batcher<Request>((batch) => this.#dispatch(batch))
  readonly #watchdog: Watchdog<Batch>
  /** Held here while the client connects, where they can still be taken back. */
  readonly #unsent = new Set<Batch>()
  #redisClockOffset = 0
  #nextProbeAt = 0

  constructor(runner: ScriptRunner, timeout: number, breaker: Breaker) {
    this.timeout = timeout
    this.#runner = runner
    this.#breaker = breaker
    this.#watchdog = new Watchdog(
      timeout,
      () => this.#sendUnsent(),
      (batch) => this.#expire(batch),
    )
  }

  /** Redis's time, judged by its last reply. It errs early, by the time that the reply took to be read. */
  redisNow(): number {
    return Math.ceil(performance.now() + this.#redisClockOffset)
  }

  send(call: Call): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#batcher.add({ call, resolve, reject }, this.#slotOf(call.stem), this.#watchdog.idle)
    })
  }

  #slotOf(stem: string): number {
    return this.#runner.isCluster ? slotOf(stem) : 0
  }

  #dispatch(batch: Batch): void {
    this.#watchdog.watch(batch)
    if (this.#unsent.size === 0 && this.#runner.isReady(this.#slotOf(batch[0].call.stem))) this.#run(batch)
    else this.#unsent.add(batch)
  }

  #sendUnsent(): void {
    for (const batch of this.#unsent) {
      if (!this.#runner.isReady(this.#slotOf(batch[0].call.stem))) continue
      this.#unsent.delete(batch)
      this.#run(batch)
    }
  }

  async #run(batch: Batch): Promise<void> {
    try {
      const replies = (await this.#runner.run(...encodeBatch(batch.map(({ call }) => call)))) as unknown[]
      const redisTime = Number(replies[0])
      this.#nextProbeAt = 0
      if (!this.#watchdog.clear(batch)) return
      this.#redisClockOffset = redisTime - performance.now()
      for (let index = 0; index < batch.length; index++) this.#answer(batch[index], replies[index + 1])
    } catch (error) {
      this.#nextProbeAt = 0
      if (!this.#watchdog.clear(batch)) return
      if (SLOT_IS_MOVING.test((error as Error)?.message)) for (const request of batch) request.reject(error)
      else this.#fail(batch, error)
    }
  }

  #answer(request: Request, reply: unknown): void {
    if (Array.isArray(reply)) {
      request.resolve(reply)
      return
    }
    const error = new Error(String(reply))
    if (REFUSES_WRITES.test(error.message)) {
      this.#fail([request], error)
      return
    }
    const message = `Redis failed a call (${error.message}), so "onStoreError" decided it.`
    warnOnce(this, 'SPILLWAY_STORE_CALL_FAILED', `${message} Does anything else write under this store's prefix?`)
    request.reject(error)
  }

  #expire(batch: Batch): void {
    const problem = this.#unsent.delete(batch) ? 'the Redis client was not connected' : 'Redis did not answer'
    this.#fail(batch, new Error(`${problem} within ${this.timeout} ms`))
  }

  #fail(batch: Batch, error: unknown): void {
    const { stem } = batch[0].call
    this.#breaker.trip(error, () => this.#probe(stem))
    for (const request of batch) request.reject(error)
  }

  /** Goes to the slot that failed, so that a cluster's healthy nodes do not vouch for it. */
  async #probe(stem: string): Promise<void> {
    if (!this.#runner.isReady(this.#slotOf(stem))) this.#nextProbeAt = 0
    else if (performance.now() >= this.#nextProbeAt) {
      this.#nextProbeAt = performance.now() + PROBE_PATIENCE_MS
      await this.send({ operation: 'probe', stem, keys: [`${stem}probe`], rules: [], now: false, argumentsJson: 0 })
      return
    }
    throw new Error('no probe can be sent yet')
  }
}
