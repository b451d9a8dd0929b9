import { LRUCache } from 'lru-cache'
import { type Awaitable, andThen, guarded, isPending } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import type { Decision } from '../limiter/decision.js'
import { Engine } from '../limiter/engine.js'
import { durationText } from '../options/duration.js'
import { SharedWork } from '../shared-work.js'
import { perProcessStore } from '../stores/memory/not-shared.js'
import { after } from '../timer.js'
import { warnOnce } from '../warnings.js'

/** The `apiKey` options of these names, checked, with durations in milliseconds. */
interface LookupLimits {
  readonly cacheFor: number
  readonly maxUnknown: number
  readonly timeout: number
}

/** Something that counts from `since` for a while. */
interface Dated<Value> {
  readonly value: Value
  readonly since: number
}

/** The last look-up of a key, if it threw or timed out. `since` is when it started. */
interface Failure {
  readonly error: unknown
  readonly since: number
  /** Whether the one before it failed too. */
  readonly repeated: boolean
  /** What the key has cost its address under `maxUnknown`. It covers a minute of retries. */
  readonly charge: Dated<Decision> | undefined
}

/** A look-up under way. If it is lost, its charge covers the next. */
interface Pending<Value> extends Dated<SharedWork<Value | undefined>> {
  readonly charge: Failure['charge']
}

const MAX_KNOWN = 100_000
/** The bound on each of: unknown keys, look-ups under way, failing keys, and addresses under `maxUnknown`. */
const MAX_UNPROVEN = 10_000
const MINUTE = 60_000
const RETRY_EVERY = 1000
/** An answer stands in for failing look-ups until it is this many times `cacheFor` old. */
const STALE_FACTOR = 10

/** Decides when an API key is looked up, and answers for it at all other times. An unknown key's answer is undefined. */
export class LookupCache<Value> {
  readonly #cacheFor: number
  readonly #timeout: number
  readonly #unknownByAddress: Engine
  // Apart, so that invented keys never push out real ones. A stale entry in `known` still says "seen to be valid".
  readonly #known = boundedCache<Dated<Value | undefined>>(MAX_KNOWN)
  readonly #unknown = boundedCache<Dated<Value | undefined>>(MAX_UNPROVEN)
  readonly #pending = boundedCache<Pending<Value>>(MAX_UNPROVEN)
  readonly #failures = boundedCache<Failure>(MAX_UNPROVEN)

  constructor({ cacheFor, maxUnknown, timeout }: LookupLimits) {
    this.#cacheFor = cacheFor
    this.#timeout = timeout
    this.#unknownByAddress = new Engine({
      name: 'apiKey.maxUnknown',
      algorithm: 'fixed-window',
      limit: maxUnknown,
      window: MINUTE,
      store: perProcessStore({ maxKeys: MAX_UNPROVEN }),
    })
  }

  find(
    digest: string,
    lookup: () => Awaitable<Value | undefined>,
    addressKey: () => string,
  ): Awaitable<Value | undefined> {
    const cached = this.#answer(digest, this.#cacheFor)
    if (cached) return cached.value

    const failure = this.#failures.get(digest)
    const stale = failure && this.#staleAnswer(digest)
    const pending = ifYounger(this.#pending.get(digest), this.#timeout)
    if (pending && !pending.value.lost) {
      return stale ? stale.value : pending.value.join(() => this.find(digest, lookup, addressKey))
    }
    // One failure may be chance, so the first retry comes at once.
    if (failure?.repeated && ifYounger(failure, RETRY_EVERY)) return this.#staleOrThrow(digest, failure.error)

    const charge = ifYounger(pending?.charge ?? failure?.charge, MINUTE)
    const payer = charge || this.#known.has(digest) ? undefined : addressKey()
    if (payer && this.#charge(payer, 0).remaining === 0) return undefined
    const result = this.#lookUp(digest, lookup, payer, charge)
    if (!stale || !isTimeout(failure.error) || !isPending(result)) return result
    // It will probably hang again, so the request goes on without it.
    result.then(undefined, () => {})
    return stale.value
  }

  /** On an engine, since `createLimiter` would bring all its methods into every bundle. */
  #charge(address: string, cost: number): Decision {
    return this.#unknownByAddress.consume(address, this.#unknownByAddress.plans.base, cost) as Decision
  }

  /** `payer` is the address that a key not yet seen to be valid counts against, unless it has an `earlierCharge`. */
  #lookUp(
    digest: string,
    lookup: () => Awaitable<Value | undefined>,
    payer: string | undefined,
    earlierCharge: Failure['charge'],
  ): Awaitable<Value | undefined> {
    const since = Date.now()
    let pending: Pending<Value> | undefined
    this.#pending.delete(digest)
    // Look-ups may end out of order, and only the last to start is remembered.
    const isLatest = (): boolean => this.#pending.peek(digest) === pending
    let charge = earlierCharge
    const chargeOnce = (): void => {
      if (payer) charge ??= dated(this.#charge(payer, 1))
    }

    const succeed = (value: Value | undefined): Value | undefined => {
      if (value) void charge?.value.settle(0)
      else chargeOnce()
      if (isLatest()) this.#rememberAnswer(digest, value)
      return value
    }
    const fail = (error: unknown): Value | undefined => {
      chargeOnce()
      if (isLatest()) this.#rememberFailure(digest, { error, since, charge, repeated: this.#failures.has(digest) })
      return this.#staleOrThrow(digest, error)
    }
    const result = guarded(() => andThen(withTimeout(lookup(), this.#timeout), succeed), fail)
    if (isPending(result)) {
      // Charged now and refunded for a valid key, so that look-ups sent in parallel gain nothing.
      chargeOnce()
      pending = { value: new SharedWork(result), since, charge }
      this.#pending.set(digest, pending)
    }
    return result
  }

  #rememberAnswer(digest: string, value: Value | undefined): void {
    for (const cache of [this.#pending, this.#failures, this.#known, this.#unknown]) cache.delete(digest)
    const answers = value ? this.#known : this.#unknown
    answers.set(digest, dated(value))
  }

  #rememberFailure(digest: string, failure: Failure): void {
    this.#pending.delete(digest)
    this.#failures.set(digest, failure)
  }

  #answer(digest: string, maxAge: number): Dated<Value | undefined> | undefined {
    return ifYounger(this.#known.get(digest) ?? this.#unknown.get(digest), maxAge)
  }

  #staleAnswer(digest: string): Dated<Value | undefined> | undefined {
    return this.#answer(digest, STALE_FACTOR * this.#cacheFor)
  }

  #staleOrThrow(digest: string, error: unknown): Value | undefined {
    const stale = this.#staleAnswer(digest)
    if (!stale) throw error
    // The error stays out of the message: it may quote the API key.
    const cause = isTimeout(error) ? `took more than ${durationText(this.#timeout)}` : 'threw'
    const effect = `cached answers are used until they are ${durationText(STALE_FACTOR * this.#cacheFor)} old`
    warnOnce(this, 'SPILLWAY_CALLBACK_FAILED', `apiKey.lookup ${cause}. While it fails, ${effect}.`)
    return stale.value
  }
}

function withTimeout<Value>(result: Awaitable<Value>, timeout: number): Awaitable<Value> {
  if (!isPending(result)) return result
  return new Promise((resolve, reject) => {
    const cancel = after(timeout, () => {
      const message = `apiKey.lookup took more than ${durationText(timeout)}: make it faster, or raise "apiKey.timeout".`
      reject(new SpillwayError('SPILLWAY_LOOKUP_TIMEOUT', message))
    })
    Promise.resolve(result).then(resolve, reject).finally(cancel)
  })
}

function isTimeout(error: unknown): boolean {
  return error instanceof SpillwayError && error.code === 'SPILLWAY_LOOKUP_TIMEOUT'
}

/** Bounded by size rather than by `max`, which would allocate the whole cache up front. */
function boundedCache<Entry extends object>(maxSize: number): LRUCache<string, Entry> {
  return new LRUCache({ maxSize, sizeCalculation: () => 1 })
}

function dated<Value>(value: Value): Dated<Value> {
  return { value, since: Date.now() }
}

/** An entry from the future, after the clock stepped back, counts as old. */
function ifYounger<Entry extends { since: number }>(entry: Entry | undefined, maxAge: number): Entry | undefined {
  const age = entry ? Date.now() - entry.since : -1
  return age >= 0 && age < maxAge ? entry : undefined
}
