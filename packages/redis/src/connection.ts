import { type Breaker, ShardedStoreError, warnOnce } from '@spillway/core/internal'
import { type Backlog, CallError, ServerClock, type SharedState, Watchdog } from '@spillway/core/internal/shared-store'
import { Batcher } from './batcher.js'
import { type Call, encodeBatch } from './calls.js'
import type { Progress, ScriptRunner } from './client.js'
import { EvictionCheck } from './eviction.js'
import { Placement } from './placement.js'
import { NO_RULES } from './plans.js'
import { Pulse } from './pulse.js'
import { DID_NOT_RUN, HASH_SLOT_IS_MOVING, LACKS_PERMISSION, MIXED_HASH_SLOTS, REFUSES_WRITES } from './refusals.js'
import { type Reply, splitReplies } from './replies.js'
import { Waking } from './waking.js'

export interface ConnectionSettings {
  readonly runner: ScriptRunner
  readonly state: SharedState
  /** Undefined if the store is to find out. */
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

/** How long an unanswered probe holds back the next, which would only queue behind it. A client may have lost it. */
const PROBE_PATIENCE_MS = 5000

/** Every answer tells the node's time, those to `admin` too. So its clock knows whether the node has ever answered. */
class NodeClock extends ServerClock {
  hasAnswered = false

  override note(time: number, sentAt: number): void {
    this.hasAnswered = true
    super.note(time, sentAt)
  }
}

/** Sends calls to one Redis node in batches. Each is answered or rejected by the deadline, whatever the client does. */
export class Connection {
  readonly timeout: number
  readonly clock: NodeClock = new NodeClock()
  readonly backlog: Backlog
  readonly #waking: Waking
  /** Rises while the client is seen to be disconnected. Once it is back, it may send its unanswered commands again. */
  disconnections = 0
  readonly #runner: ScriptRunner
  readonly #breaker: Breaker
  readonly #batcher = new Batcher<Request>((batch) => this.#dispatch(batch))
  readonly #watchdog: Watchdog<Batch>
  /** Held here while the client connects or a survey runs, where they can still be taken back. */
  readonly #unsent = new Set<Batch>()
  readonly #node: string
  readonly #connectionOf: (stem: string) => Connection
  readonly #placement: Placement
  readonly #eviction: EvictionCheck
  /** Only on a cluster. */
  readonly #pulse: Pulse | undefined
  /** The batches that wait for the node's first answer. Some clients take them before they have connected. */
  readonly #firstBatches = new Set<Batch>()
  #nextProbeAt = 0

  /** `node` is as the runner's `nodeOf` gives it. */
  constructor(
    { runner, state, sharded }: ConnectionSettings,
    node: string,
    connectionOf: (stem: string) => Connection,
  ) {
    const { timeout, breaker } = state
    this.backlog = state.newBacklog(() => !this.outage && runner.isOpen())
    this.timeout = timeout
    this.#runner = runner
    this.#breaker = breaker
    this.#node = node
    this.#connectionOf = connectionOf
    this.#placement = new Placement(runner, sharded, () => this.#surveyAdvanced())
    this.#waking = new Waking(runner, timeout, () => {
      this.#nextProbeAt = 0
      this.#sendUnsent()
    })
    this.#eviction = new EvictionCheck(breaker)
    if (runner.isCluster) this.#pulse = new Pulse(timeout, (stem) => this.#probeUnwatched(stem))
    this.#watchdog = new Watchdog<Batch>(
      timeout,
      () => this.#tick(),
      (batch) => this.#expire(batch),
    )
      .awaitingFirstConnection(() => this.isFirstConnecting)
      .pausedWhile(this.isWaking)
  }

  /** Deadlines wait for it. */
  readonly isWaking = (): boolean => this.#waking.ended !== undefined

  /** Whether a command for the key would be written now, to a connection that is likely to be alive. */
  canSend(key: string): boolean {
    return !this.#waking.holdsUp(key) && this.#runner.isReady(key)
  }

  /** The node has never answered, and the client is still connecting without having failed. Deadlines wait for it. */
  get isFirstConnecting(): boolean {
    return this.#firstProgress === 'connecting'
  }

  get #firstProgress(): Progress {
    return this.clock.hasAnswered || this.outage ? undefined : this.#runner.progressTo(this.#node)
  }

  get outage(): Error | undefined {
    return this.#breaker.outageOf(this)
  }

  get sharded(): boolean {
    return this.#placement.isSharded
  }

  /** Whether a script may mix hash tags. If that is not known yet, it starts to find out, among keys like `stem`. */
  mayMixKeys(stem: string): boolean {
    if (!this.outage && this.#isReady(stem) && !this.#placement.isOneServer) this.#placement.survey(stem)
    return this.#placement.isOneServer
  }

  send(call: Call, sequel?: Sequel): Promise<Reply> {
    return new Promise((resolve, reject) => this.#enqueue({ call, sequel, resolve, reject }))
  }

  #enqueue(request: Request): void {
    const { isSharded } = this.#placement
    if (isSharded && request.call.others?.length) request.reject(new ShardedStoreError())
    else this.#batcher.add(request, isSharded ? request.call.stem : '', this.#watchdog.idle)
  }

  #isReady(stem: string): boolean {
    const ready = this.#runner.isReady(stem)
    if (ready || this.isFirstConnecting) return !this.#waking.holdsUp(stem) && ready
    this.#waking.holdsUp(stem)
    this.disconnections++
    this.#placement.doubt()
    return false
  }

  #dispatch(batch: Batch): void {
    this.#watch(batch)
    this.#pulse?.noteSent(batch[0].call.stem)
    if (this.#unsent.size > 0 || !this.#trySending(batch)) this.#unsent.add(batch)
  }

  #watch(batch: Batch): void {
    this.#watchdog.watch(batch)
    if (!this.clock.hasAnswered) this.#firstBatches.add(batch)
  }

  /** Returns false if the batch has to wait. */
  #trySending(batch: Batch): boolean {
    const { stem } = batch[0].call
    if (!this.#isReady(stem)) return false
    if (this.#placement.isOneServer || !mixesStems(batch)) this.#run(batch)
    else if (this.#placement.survey(stem)) return false
    else this.#runKeyByKey(batch)
    return true
  }

  #runKeyByKey(batch: Batch): void {
    this.#watchdog.clear(batch)
    const byStem = new Map<string, Batch>()
    for (const request of batch) {
      const { stem, others } = request.call
      if (others?.length) request.reject(new ShardedStoreError())
      else if (!byStem.get(stem)?.push(request)) byStem.set(stem, [request])
    }
    for (const part of byStem.values()) {
      this.#watch(part)
      this.#run(part)
    }
  }

  #sendUnsent(): void {
    for (const batch of this.#unsent) {
      if (!this.#trySending(batch)) return
      this.#unsent.delete(batch)
    }
  }

  /** The wait for a survey does not count while its steps are being answered. */
  #surveyAdvanced(): void {
    const [oldest] = this.#unsent
    if (oldest) this.#watchdog.heard(oldest)
    this.#sendUnsent()
  }

  #tick(): void {
    const isRefused = this.#firstProgress === 'refused'
    for (const batch of this.#firstBatches) {
      if (!this.#watchdog.has(batch)) this.#firstBatches.delete(batch)
      else if (isRefused) {
        this.#watchdog.clear(batch)
        this.#expire(batch)
      }
    }
    this.#sendUnsent()
    this.#pulse?.tick(this.#watchdog.idle)
  }

  /** A batch that charges has a deadline, since past it `onStoreError` has decided its calls. */
  async #run(batch: Batch, timed = batch.some(({ call }) => call.operation === 'consume')): Promise<void> {
    const calls = batch.map(({ call }) => call)
    const { stem } = calls[0]
    const asksEviction = this.#eviction.isUnknown
    if (asksEviction) calls.push(question('eviction', stem, []))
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
    this.#pulse?.noteAnswered(sentAt)
    this.clock.note(Number(list[0]), sentAt)
    // A cluster's client has learnt its nodes meanwhile, and a second try takes its deadline from the node's clock.
    if (this.#pulse && this.#node === '') this.#connectionOf(stem).clock.note(Number(list[0]), sentAt)
    const awaited = this.#watchdog.heard(batch)
    if (list.length === 1) {
      // If its callers still wait, then a stall, a burst or a wrong clock made it miss its times, and Redis is well.
      if (awaited) return this.#run(batch, false)
      if (disconnections === this.disconnections) neverRan(batch)
      return
    }
    this.#watchdog.clear(batch)
    const replies = splitReplies(list, calls)
    if (asksEviction) this.#eviction.learn(replies[batch.length])
    this.#eviction.warnOf(calls)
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
    if (awaited && MIXED_HASH_SLOTS.test(message) && mixesStems(batch) && this.#placement.noteSharded()) {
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
    const error = this.timeoutError(sent || this.#placement.isSurveying)
    if (sent && this.#pulse?.isBeating) for (const request of batch) request.reject(error)
    else this.#fail(batch, error)
  }

  timeoutError(sent: boolean): Error {
    const { lastError } = this.#runner
    const problem =
      this.#firstProgress === 'refused'
        ? 'the Redis client was not connected'
        : `${sent ? 'Redis did not answer' : 'the Redis client was not connected'} within ${this.timeout} ms`
    return lastError
      ? new Error(`${problem}: ${lastError.message || lastError.name}`, { cause: lastError })
      : new Error(problem)
  }

  #fail(batch: Batch, error: Error): void {
    this.trip(batch[0].call.stem, error)
    for (const request of batch) request.reject(error)
  }

  /** Starts an outage of this node, which lasts until a probe beside `stem` is answered. */
  trip(stem: string, error: Error): void {
    this.#breaker.trip(this, error, async (isAwaited) => {
      if (isAwaited) this.#waking.start(stem)
      if (this.#waking.holdsUp(stem)) await this.#waking.ended
      await this.#probe(stem, LACKS_PERMISSION.test(String(error?.message)))
    })
  }

  /** Goes to the hash slot that failed. The backlog goes before any decision, which must not see charges that were refunded. */
  async #probe(stem: string, checkPermissions: boolean): Promise<void> {
    if (!this.#isReady(stem)) this.#nextProbeAt = 0
    else if (performance.now() >= this.#nextProbeAt) {
      this.#nextProbeAt = performance.now() + PROBE_PATIENCE_MS
      await this.send(probe(stem, checkPermissions))
      this.#placement.allowSurvey()
      await this.backlog.flush()
      // More may have joined meanwhile. These need only be ahead in the queue, or under load the outage would never end.
      this.backlog.flush()
      return
    }
    throw new Error('no probe can be sent yet')
  }

  /** Its silence starts no outage. */
  #probeUnwatched(stem: string): void {
    if (performance.now() < this.#nextProbeAt || !this.#isReady(stem)) return
    this.#nextProbeAt = performance.now() + PROBE_PATIENCE_MS
    this.#run([{ call: probe(stem, false), sequel: undefined, resolve() {}, reject() {} }])
  }
}

function probe(stem: string, checkPermissions: boolean): Call {
  return question('probe', stem, [`${stem}probe`], { checksPermissions: checkPermissions })
}

/** A call about the server itself. */
function question(operation: Call['operation'], stem: string, keys: string[], more?: object): Call {
  return { operation, stem, keys, rules: NO_RULES, now: false, cost: 0, more }
}

function neverRan(batch: Batch): void {
  for (const { sequel } of batch) sequel?.(undefined)
}

function mixesStems(batch: Batch): boolean {
  return batch.some(({ call }) => call.stem !== batch[0].call.stem || call.others?.length)
}
