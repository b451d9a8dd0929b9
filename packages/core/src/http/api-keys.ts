import { type Awaitable, andThen } from '../awaitable.js'
import { invalidOption, SpillwayError } from '../errors.js'
import { checkOptionNames, wholeNumber } from '../options/checks.js'
import { type Duration, duration } from '../options/duration.js'
import { platform } from '../platform.js'
import type { PlanChoice } from '../policies/plans.js'
import type { RequestHeaders } from './framework.js'
import { toKey } from './keys.js'
import { LookupCache } from './lookup-cache.js'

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
  /** A look-up that takes longer counts as one that threw. Default `'10s'`. */
  timeout?: Duration | undefined
}

/** Whom a request is charged to. */
export interface Caller {
  readonly key: string
  readonly plan: PlanChoice
}

/** Finds a request's caller by its API key. `request` is only for a source that remembers its answers. */
export interface ApiKeySource {
  identify(headers: RequestHeaders, addressKey: () => string, request: unknown): Awaitable<Caller | undefined>
}

const BEARER = /^bearer\s/i

/** Turns a request's API key into a caller. Only a digest of the key is kept. */
export class ApiKeys implements ApiKeySource {
  readonly #lookup: ApiKeyOptions['lookup']
  readonly #header: string | undefined
  readonly #cache: LookupCache<Caller>

  constructor(options: ApiKeyOptions) {
    checkOptionNames(options, ['lookup', 'header', 'cacheFor', 'maxUnknown', 'timeout'], 'apiKey')
    const { lookup, header, cacheFor = '1m', maxUnknown = 60, timeout = '10s' } = options
    if (typeof lookup !== 'function') {
      throw invalidOption('apiKey.lookup', lookup, 'give a function from an API key to { id, plan }, or to undefined')
    }
    if (header !== undefined && (typeof header !== 'string' || !/^\s*[\w!#$%&'*+.^`|~-]+\s*$/.test(header))) {
      throw invalidOption('apiKey.header', header, "give a header's name, such as 'X-Token'")
    }
    this.#lookup = lookup.bind(options)
    this.#header = header?.trim().toLowerCase()
    this.#cache = new LookupCache({
      cacheFor: duration('apiKey.cacheFor', cacheFor, 0),
      maxUnknown: wholeNumber('apiKey.maxUnknown', maxUnknown, 1),
      timeout: duration('apiKey.timeout', timeout),
    })
  }

  /** Undefined for a missing or unknown API key. */
  identify(headers: RequestHeaders, addressKey: () => string): Awaitable<Caller | undefined> {
    const apiKey = this.#read(headers)
    if (!apiKey) return undefined
    const digest = platform.sha256(apiKey, 'utf8')
    const lookup = (): Awaitable<Caller | undefined> =>
      andThen(this.#lookup(apiKey), (account) => toCaller(account, apiKey, digest))
    return this.#cache.find(digest, lookup, addressKey)
  }

  #read(headers: RequestHeaders): string | undefined {
    const value = (name: string): string => headers.get(name)?.trim() ?? ''
    if (this.#header === undefined) return value('x-api-key') || bearerToken(value('authorization'))
    return (this.#header === 'authorization' && bearerToken(value(this.#header))) || value(this.#header)
  }
}

function bearerToken(authorization: string): string | undefined {
  return BEARER.test(authorization) ? authorization.slice('bearer'.length).trimStart() : undefined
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
