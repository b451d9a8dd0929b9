import { type Breaker, ShardedStoreError, warnOnce } from '@spillway/core/internal'
import { type Backlog, ServerClock, type SharedState, Watchdog } from '@spillway/core/internal/shared-store'
import { Batcher } from './batcher.js'
import { type Call, encodeBatch } from './calls.js'
import type { ScriptRunner } from './client.js'
import { NO_RULES } from './plans.js'
import { DID_NOT_RUN, HASH_SLOT_IS_MOVING, LACKS_PERMISSION, MIXED_HASH_SLOTS, REFUSES_WRITES } from './refusals.js'
import { type Reply, splitReplies } from './replies.js'

export interface ConnectionSettings {
  readonly runner: ScriptRunner
  readonly state: SharedState
  /** Undefined until a CROSSSLOT shows that it is. */
  readonly sharded: boolean | undefined
}

/** Hears what became of a call that was rejected, if that is ever known: its late reply, or undefined if it never ran. */
export type Sequel = (reply: Reply | undefined) => void

interface Request {
  readonly call: Call
  readonly sequel: Sequel | undefined
  resolve(reply: Reply): void
  reject(error: unknown): void
}

type Batch = Request[]

/** The failure of one call, which trying again would not mend. */
export class CallError extends Error {}

/** How long an unanswered probe holds back the next, which would only queue behind it. A client may have lost it. */
const PROBE_PATIENCE_MS = 5000

/** Sends calls to one Redis node in batches. Each is answered or rejected by the deadline, whatever the client does. */
export class Connection {
  readonly timeout: number
  readonly clock: ServerClock = new ServerClock()
  readonly backlog: Backlog
  /** Rises while the client is seen to be disconnected. Once it is back, it may send its unanswered commands again. */
  disconnections = 0
  readonly #runner: ScriptRunner
  readonly #breaker: Breaker
  readonly #batcher = new Batcher<Request>((batch) => this.#dispatch(batch))
  readonly #watchdog: Watchdog<Batch>
  /** Held here while the client connects, where they can still be taken back. */
  readonly #unsent = new Set<Batch>()
  #sharded: boolean | undefined
  #nextProbeAt = 0
  #hasAnswered = false

  constructor({ runner, state, sharded }: ConnectionSettings) {
    const { timeout, breaker } = state
    this.backlog = state.newBacklog(() => !this.outage && runner.isOpen())
    this.timeout = timeout
    this.#runner = runner
    this.#breaker = breaker
    this.#sharded = sharded
    this.#watchdog = new Watchdog<Batch>(
      timeout,
      () => this.#sendUnsent(),
      (batch) => this.#expire(batch),
    ).awaitingFirstConnection(() => this.isFirstConnecting)
  }

  /** The node has never answered, and the client is still connecting without having failed. Deadlines wait for it. */
  get isFirstConnecting(): boolean {
    return !this.#hasAnswered && !this.outage && !this.#runner.lastError && !this.#runner.isReady('')
  }

  get outage(): Error | undefined {
    return this.#breaker.outageOf(this)
  }

  get sharded(): boolean {
    return this.#sharded === true
  }

  send(call: Call, sequel?: Sequel): Promise<Reply> {
    return new Promise((resolve, reject) => this.#enqueue({ call, sequel, resolve, reject }))
  }

  #enqueue(request: Request): void {
    if (this.#sharded && request.call.others?.length) request.reject(new ShardedStoreError())
    else this.#batcher.add(request, this.#sharded ? request.call.stem : '', this.#watchdog.idle)
  }

  #isReady(stem: string): boolean {
    const ready = this.#runner.isReady(stem)
    if (!ready) this.disconnections++
    return ready
  }

  #dispatch(batch: Batch): void {
    this.#watchdog.watch(batch)
    if (this.#unsent.size === 0 && this.#isReady(batch[0].call.stem)) this.#run(batch)
    else this.#unsent.add(batch)
  }

  #sendUnsent(): void {
    for (const batch of this.#unsent) {
      if (this.#outlivedClient(batch)) {
        this.#watchdog.clear(batch)
        this.#expire(batch)
        continue
      }
      if (!this.#isReady(batch[0].call.stem)) return
      this.#unsent.delete(batch)
      this.#run(batch)
    }
  }

  /** `prefetch` refunds on a timer, which may fire after a proper shutdown. That is no outage, and nothing to wait for. */
  #outlivedClient(batch: Batch): boolean {
    return !this.#runner.isOpen() && batch.every(({ call }) => call.operation === 'settle' && call.cost < 0)
  }

  /** A batch that charges has a deadline, since past it `onStoreError` has decided its calls. */
  async #run(batch: Batch, timed = batch.some(({ call }) => call.operation === 'consume')): Promise<void> {
    const calls = batch.map(({ call }) => call)
    const sentAt = performance.now()
    const { disconnections } = this
    const likelyTime = this.clock.likely()
    const deadline = timed ? likelyTime + this.timeout : Number.POSITIVE_INFINITY
    let list: unknown[]
    this.#batcher.noteSent(batch)
    try {
      list = (await this.#runner.run(...encodeBatch(calls, deadline, likelyTime))) as unknown[]
    } catch (error) {
      return this.#refused(batch, error as Error)
    } finally {
      this.#batcher.noteAnswered(batch)
    }
    this.#nextProbeAt = 0
    this.#hasAnswered = true
    this.clock.note(Number(list[0]), sentAt)
    const awaited = this.#watchdog.heard(batch)
    if (list.length === 1) {
      // If its callers still wait, then a stall, a burst or a wrong clock made it miss its times, and Redis is well.
      if (awaited) return this.#run(batch, false)
      if (disconnections === this.disconnections) neverRan(batch)
      return
    }
    this.#watchdog.clear(batch)
    const replies = splitReplies(list, batch.length)
    batch.forEach((request, index) => {
      const reply = replies[index]
      if (typeof reply === 'string') this.#callFailed(request, reply)
      else if (awaited) request.resolve(reply)
      else request.sequel?.(reply)
    })
    // A Map's outgrown tables keep their entries until a full collection, which would keep every request that long.
    batch.length = 0
  }

  #refused(batch: Batch, error: Error): void {
    const message = String(error?.message)
    const awaited = this.#watchdog.heard(batch)
    this.#watchdog.clear(batch)
    this.#nextProbeAt = 0
    if (awaited && MIXED_HASH_SLOTS.test(message) && this.#sharded !== false && mixesStems(batch)) {
      this.#sharded = true
      for (const request of batch) this.#enqueue(request)
      return
    }
    if (DID_NOT_RUN.test(message)) neverRan(batch)
    if (!awaited) return
    if (HASH_SLOT_IS_MOVING.test(message)) for (const request of batch) request.reject(error)
    else this.#fail(batch, error)
  }

  async #callFailed(request: Request, message: string): Promise<void> {
    const { operation, stem } = request.call
    const error = new CallError(message)
    if (REFUSES_WRITES.test(message)) {
      neverRan([request])
      this.#fail([request], new Error(message))
    } else if (operation === 'probe') request.reject(error)
    else if (LACKS_PERMISSION.test(message)) {
      // The check names every command that is missing, where Redis names one or none.
      const cause = await this.send(probe(stem, true)).then(
        () => error,
        (named: Error) => named,
      )
      this.trip(stem, cause)
      request.reject(error)
    } else {
      const warning = `Redis failed a call (${message}), so "onStoreError" decided it.`
      warnOnce(
        this.#breaker,
        'SPILLWAY_STORE_CALL_FAILED',
        `${warning} Does anything else write under this store's prefix?`,
      )
      request.reject(error)
    }
  }

  #expire(batch: Batch): void {
    const sent = !this.#unsent.delete(batch)
    if (!sent) neverRan(batch)
    this.#fail(batch, this.timeoutError(sent))
  }

  timeoutError(sent: boolean): Error {
    const { lastError } = this.#runner
    const problem = `${sent ? 'Redis did not answer' : 'the Redis client was not connected'} within ${this.timeout} ms`
    return lastError
      ? new Error(`${problem}: ${lastError.message || lastError.name}`, { cause: lastError })
      : new Error(problem)
  }

  #fail(batch: Batch, error: Error): void {
    if (!this.#outlivedClient(batch)) this.trip(batch[0].call.stem, error)
    for (const request of batch) request.reject(error)
  }

  /** Starts an outage of this node, which lasts until a probe beside `stem` is answered. */
  trip(stem: string, error: Error): void {
    this.#breaker.trip(this, error, () => this.#probe(stem, LACKS_PERMISSION.test(String(error?.message))))
  }

  /** Goes to the hash slot that failed. The backlog goes before any decision, which must not see charges that were refunded. */
  async #probe(stem: string, checkPermissions: boolean): Promise<void> {
    if (!this.#isReady(stem)) this.#nextProbeAt = 0
    else if (performance.now() >= this.#nextProbeAt) {
      this.#nextProbeAt = performance.now() + PROBE_PATIENCE_MS
      await this.send(probe(stem, checkPermissions))
      await this.backlog.flush()
      // More may have joined meanwhile. These need only be ahead in the queue, or under load the outage would never end.
      this.backlog.flush()
      return
    }
    throw new Error('no probe can be sent yet')
  }
}

function probe(stem: string, checkPermissions: boolean): Call {
  return {
    operation: 'probe',
    stem,
    keys: [`${stem}probe`],
    rules: NO_RULES,
    now: false,
    cost: 0,
    slot: '',
    numbers: [Number(checkPermissions)],
  }
}

function neverRan(batch: Batch): void {
  for (const { sequel } of batch) sequel?.(undefined)
}

function mixesStems(batch: Batch): boolean {
  return batch.some(({ call }) => call.stem !== batch[0].call.stem || call.others?.length)
}
