import { createHash } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import { LRUCache } from 'lru-cache'
import { type Awaitable, andThen, isPending } from '../awaitable.js'
import { invalidOption, SpillwayError } from '../errors.js'
import { checkOptionNames, wholeNumber } from '../options/checks.js'
import { type Duration, duration } from '../options/duration.js'
import type { PlanChoice } from '../policies/plans.js'
import { toKey } from './keys.js'

/** What a known API key belongs to. */
export interface Account {
  /** The limiter's key, so that an account's API keys share an allowance. Default: a digest of the API key. */
  id?: string | number | null | undefined
  plan?: PlanChoice
}

export interface ApiKeyOptions {
  /** Finds the account of an API key, or nothing if it is unknown. This is no authentication. */
  lookup: (apiKey: string) => Awaitable<Account | null | undefined>
  /** The only header to read. Default: `X-API-Key`, or else `Authorization: Bearer`. */
  header?: string | undefined
  /** How long an answer of `lookup` is kept. Default `'1m'`. */
  cacheFor?: Duration | undefined
  /** How many failed or pending look-ups one address may cause in a minute. Default 60. */
  maxUnknown?: number | undefined
}

/** Whom a request is charged to. */
export interface Caller {
  readonly key: string
  readonly plan: PlanChoice
}

/** Something that counts from `since` for a while. */
interface Dated<Value> {
  value: Value
  readonly since: number
}

/** What a look-up found. Look-ups are numbered as they start, since they may finish in another order. */
interface Answer extends Dated<Caller | undefined> {
  readonly serial: number
}

const MAX_KNOWN = 100_000
/** The bound on each of: unknown keys, look-ups under way, and addresses with failed look-ups. */
const MAX_UNPROVEN = 10_000
const MINUTE = 60_000
/** A look-up that hangs is not joined after this long, so it cannot hang its key for good. */
const JOIN_FOR = 10_000

/** Turns API keys into callers. Its caches hold digests, never the keys. */
export class ApiKeys {
  readonly #lookup: ApiKeyOptions['lookup']
  readonly #header: string | undefined
  readonly #cacheFor: number
  readonly #maxUnknown: number
  // Apart, so that invented keys never push out real ones. A stale entry here still says "seen to be valid".
  readonly #known = boundedCache<Answer>(MAX_KNOWN)
  readonly #unknown = boundedCache<Answer>(MAX_UNPROVEN)
  readonly #pending = boundedCache<Dated<PromiseLike<Caller | undefined>>>(MAX_UNPROVEN)
  readonly #failuresByAddress = boundedCache<Dated<number>>(MAX_UNPROVEN)
  #lookUps = 0

  constructor(options: ApiKeyOptions) {
    checkOptionNames(options, ['lookup', 'header', 'cacheFor', 'maxUnknown'], 'apiKey')
    const { lookup, header, cacheFor = MINUTE, maxUnknown = 60 } = options
    if (typeof lookup !== 'function') {
      throw invalidOption('apiKey.lookup', lookup, 'give a function from an API key to { id, plan }, or to undefined')
    }
    if (header !== undefined && (typeof header !== 'string' || !/^\s*[\w!#$%&'*+.^`|~-]+\s*$/.test(header))) {
      throw invalidOption('apiKey.header', header, "give a header's name, such as 'X-Token'")
    }
    this.#lookup = lookup.bind(options)
    this.#header = header?.trim().toLowerCase()
    this.#cacheFor = duration('apiKey.cacheFor', cacheFor, 0)
    this.#maxUnknown = wholeNumber('apiKey.maxUnknown', maxUnknown, 1)
  }

  /** Undefined for a missing or unknown API key. */
  identify(headers: IncomingHttpHeaders, addressKey: () => string): Awaitable<Caller | undefined> {
    const apiKey = this.#read(headers)
    if (!apiKey) return undefined
    const digest = createHash('sha256').update(apiKey).digest('base64url')

    const known = this.#known.get(digest)
    if (isFresh(known ?? this.#unknown.get(digest), this.#cacheFor)) return known?.value
    const pending = this.#pending.get(digest)
    if (pending && isFresh(pending, JOIN_FOR)) return pending.value
    if (known) return this.#lookUp(apiKey, digest)

    // Counted as failed until it succeeds, so that look-ups sent in parallel gain nothing.
    const failures = this.#failuresOf(addressKey())
    if (failures.value >= this.#maxUnknown) return undefined
    failures.value++
    return andThen(this.#lookUp(apiKey, digest), (caller) => {
      if (caller) failures.value--
      return caller
    })
  }

  #read(headers: IncomingHttpHeaders): string | undefined {
    const value = (name: string): string => String(headers[name] ?? '').trim()
    const bearer = (): string | undefined => /^bearer\s+(.+)$/i.exec(value('authorization'))?.[1]
    if (this.#header === undefined) return value('x-api-key') || bearer()
    return (this.#header === 'authorization' && bearer()) || value(this.#header)
  }

  #failuresOf(addressKey: string): Dated<number> {
    const current = this.#failuresByAddress.get(addressKey)
    if (current && isFresh(current, MINUTE)) return current
    const failures = dated(0)
    this.#failuresByAddress.set(addressKey, failures)
    return failures
  }

  #lookUp(apiKey: string, digest: string): Awaitable<Caller | undefined> {
    const serial = ++this.#lookUps
    const caller = andThen(this.#lookup(apiKey), (account) =>
      this.#remember(digest, { ...dated(toCaller(account, apiKey, digest)), serial }),
    )
    if (!isPending(caller)) return caller
    const shared = Promise.resolve(caller).finally(() => {
      if (this.#pending.peek(digest)?.value === shared) this.#pending.delete(digest)
    })
    this.#pending.set(digest, dated(shared))
    return shared
  }

  #remember(digest: string, answer: Answer): Caller | undefined {
    const cached = this.#known.peek(digest) ?? this.#unknown.peek(digest)
    if (cached && cached.serial > answer.serial) return cached.value
    // Setting undefined deletes.
    this.#known.set(digest, answer.value ? answer : undefined)
    this.#unknown.set(digest, answer.value ? undefined : answer)
    return answer.value
  }
}

function toCaller(account: Account | null | undefined, apiKey: string, digest: string): Caller | undefined {
  if (!account) return undefined
  if (typeof account !== 'object' || Array.isArray(account)) {
    // The value stays out of the message: it may be the API key.
    const message = `apiKey.lookup returned ${Array.isArray(account) ? 'an array' : `a ${typeof account}`}`
    throw new SpillwayError('SPILLWAY_INVALID_ARGUMENT', `${message}: return { id, plan }, or undefined.`)
  }
  const id = account.id === apiKey ? undefined : toKey(account.id, "account's id")
  return { key: id ?? `key:${digest}`, plan: account.plan }
}

/** Bounded by size rather than by `max`, which would allocate the whole cache up front. */
function boundedCache<Entry extends object>(maxSize: number): LRUCache<string, Entry> {
  return new LRUCache({ maxSize, sizeCalculation: () => 1 })
}

function dated<Value>(value: Value): Dated<Value> {
  return { value, since: Date.now() }
}

/** An entry from the future, after the clock stepped back, is stale. */
function isFresh(entry: Dated<unknown> | undefined, lifetime: number): boolean {
  const age = entry ? Date.now() - entry.since : -1
  return age >= 0 && age < lifetime
}
