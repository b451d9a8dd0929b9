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

/** Sends calls to Redis in batches. Each is answered or rejected within the timeout, whatever the client does. */
export class Connection {
  readonly timeout: number
  readonly #runner: ScriptRunner
  readonly #breaker: Breaker
  readonly #batcher = new Batcher<Request>((batch) => this.#dispatch(batch))
  readonly #watchdog: Watchdog<Batch>
  /** Held here while the client connects, where they can still be taken back. */
  readonly #unsent = new Set<Batch>()
  #redisClockOffset = 0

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

  /** Redis's time, judged by its last reply. It errs late, by the time that a command takes to get there. */
  redisNow(): number {
    return Math.ceil(performance.now() + this.#redisClockOffset)
  }

  send(call: Call): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const group = this.#runner.isCluster ? slotOf(call.stem) : 0
      this.#batcher.add({ call, resolve, reject }, group, this.#watchdog.idle)
    })
  }

  #dispatch(batch: Batch): void {
    this.#watchdog.watch(batch)
    if (this.#unsent.size === 0 && this.#runner.isReady()) this.#run(batch)
    else this.#unsent.add(batch)
  }

  #sendUnsent(): void {
    if (!this.#runner.isReady()) return
    for (const batch of this.#unsent) this.#run(batch)
    this.#unsent.clear()
  }

  async #run(batch: Batch): Promise<void> {
    const sentAt = performance.now()
    try {
      const replies = (await this.#runner.run(...encodeBatch(batch.map(({ call }) => call)))) as unknown[]
      const redisTime = Number(replies[0])
      if (!this.#watchdog.clear(batch)) return
      this.#redisClockOffset = redisTime - sentAt
      for (let index = 0; index < batch.length; index++) this.#answer(batch[index], replies[index + 1])
    } catch (error) {
      if (this.#watchdog.clear(batch)) this.#fail(batch, error)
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
    // The probe goes to the slot that failed, so that a cluster's healthy nodes do not vouch for it.
    const { stem } = batch[0].call
    const probe: Call = { operation: 'probe', stem, keys: [`${stem}probe`], rules: [], now: false, argumentsJson: 0 }
    this.#breaker.trip(error, () => (this.#runner.isReady() ? this.send(probe) : Promise.reject(error)))
    for (const request of batch) request.reject(error)
  }
}
