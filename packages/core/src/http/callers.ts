import { checkSubnet, NO_ADDRESS_KEY, toAddressKey } from '../addresses/address.js'
import { compileAllowList } from '../addresses/allow-list.js'
import { type Awaitable, andThen } from '../awaitable.js'
import { optionalCallback, refuse } from '../options/checks.js'
import type { PlanChoice } from '../policies/plans.js'
import { type ApiKeyOptions, type ApiKeySource, ApiKeys, type Caller } from './api-keys.js'
import type { RequestReader } from './framework.js'
import { type KeyValue, toKey } from './keys.js'
import { ProxyCheck, warnAddressOptionFailed, warnNoAddress } from './setup-warnings.js'

/** What an `address` callback may return. A list is no address: it is here because headers are typed as if they could be one. */
export type AddressValue = string | null | undefined | readonly string[]

/** How callers are told apart. Each callback gets the framework's own request, and may be async. */
export interface CallerOptions<Request> {
  /** Whom to charge. `undefined`, `null` or `''` means the client's address, which is the default. */
  key?: ((request: Request) => Awaitable<KeyValue>) | undefined
  /** The name of one of `plans`, or the caller's own policies. */
  plan?: ((request: Request) => Awaitable<PlanChoice>) | undefined
  /** Takes the key and the plan from an API key, instead of `key` and `plan`. */
  apiKey?: ApiKeyOptions | undefined
  /** Return exactly `true` to leave a request unlimited. */
  skip?: ((request: Request) => Awaitable<boolean | undefined>) | undefined
  /** The client's address, from a header that your own proxy or CDN overwrites. Default: the framework's. */
  address?: ((request: Request) => Awaitable<AddressValue>) | undefined
  /** Addresses and CIDR ranges that are not limited. */
  allowList?: readonly string[] | undefined
  /** The length of the IPv6 prefix that counts as one client. Default 56. */
  ipv6Subnet?: number | undefined
}

export const CALLER_OPTIONS: readonly string[] = ['key', 'plan', 'apiKey', 'skip', 'address', 'allowList', 'ipv6Subnet']

/** Works out whom a request is charged to. */
export class Callers<Request> {
  readonly apiKeys: ApiKeySource | undefined
  readonly #framework: RequestReader<Request>
  readonly #key: CallerOptions<Request>['key']
  readonly #plan: CallerOptions<Request>['plan']
  readonly #skip: CallerOptions<Request>['skip']
  readonly #address: CallerOptions<Request>['address']
  readonly #isAllowListed: (address: unknown) => boolean
  readonly #ipv6Subnet: number
  readonly #byAddressAlone: boolean
  readonly #proxyCheck: ProxyCheck<Request>

  /** `inheritedApiKeys` tell callers apart unless `options` has a way of its own. */
  constructor(framework: RequestReader<Request>, options: CallerOptions<Request>, inheritedApiKeys?: ApiKeySource) {
    if (options.apiKey !== undefined) {
      refuse(options, ['key', 'plan'], 'it cannot stand beside "apiKey", whose lookup returns the id and the plan')
      this.apiKeys = new ApiKeys(options.apiKey)
    } else if (options.key === undefined) this.apiKeys = inheritedApiKeys
    this.#framework = framework
    this.#key = optionalCallback('key', options.key)
    this.#plan = optionalCallback('plan', options.plan)
    this.#skip = optionalCallback('skip', options.skip)
    this.#address = optionalCallback('address', options.address)
    this.#proxyCheck = new ProxyCheck(framework)
    this.#isAllowListed = compileAllowList(options.allowList)
    this.#ipv6Subnet = checkSubnet(options.ipv6Subnet)
    this.#byAddressAlone = !(
      this.#key ||
      this.#plan ||
      this.#skip ||
      this.apiKeys ||
      this.#address ||
      options.allowList
    )
  }

  /** Undefined for a request that is not limited. */
  identify(request: Request): Awaitable<Caller | undefined> {
    // Read before anything is awaited: a socket forgets its address when the client leaves.
    const reported = this.#framework.address(request)
    if (this.#byAddressAlone) return { key: this.#addressKey(request, reported, reported), plan: undefined }
    return this.#byOptions(request, reported)
  }

  #byOptions(request: Request, reported: string | undefined): Awaitable<Caller | undefined> {
    if (!this.#address) return this.#identify(request, reported, reported)
    return andThen(this.#address(request), (address) => this.#identify(request, address, reported))
  }

  /** `reported` is the framework's address, which `address` is too unless the option of that name is given. */
  #identify(request: Request, address: AddressValue, reported: string | undefined): Awaitable<Caller | undefined> {
    // No other address stands in here, or a proxy on the list would exempt whoever it failed to name.
    if (this.#isAllowListed(address)) return undefined
    const addressKey = (): string => this.#addressKey(request, address, reported)
    return andThen(this.#skip?.(request), (skip) =>
      skip === true ? undefined : this.#byCallbacks(request, addressKey),
    )
  }

  #byCallbacks(request: Request, addressKey: () => string): Awaitable<Caller> {
    const withPlan = (key: string, plan?: PlanChoice): Awaitable<Caller> =>
      andThen(this.#plan ? this.#plan(request) : plan, (chosen) => ({ key, plan: chosen }))
    if (this.apiKeys) {
      const known = this.apiKeys.identify(this.#framework.headers(request), addressKey, request)
      return andThen(known, (caller) => withPlan(caller?.key ?? addressKey(), caller?.plan))
    }
    return andThen(this.#key?.(request), (value) => withPlan(toKey(value, 'key') ?? addressKey()))
  }

  #addressKey(request: Request, address: AddressValue, reported: string | undefined): string {
    if (!this.#address) this.#proxyCheck.inspect(request, reported)
    const subnet = this.#ipv6Subnet
    const key = toAddressKey(address, subnet)
    if (key !== undefined) return key

    const framework = this.#framework
    // A request without a connection has no address, which says nothing about the set-up.
    if (framework.isConnected(request)) {
      if (this.#address) warnAddressOptionFailed(framework.app(request), address)
      else warnNoAddress(framework, request, address)
    }
    return toAddressKey(reported, subnet) ?? toAddressKey(framework.peerAddress(request), subnet) ?? NO_ADDRESS_KEY
  }
}
