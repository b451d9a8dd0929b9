import { checkSubnet, NO_ADDRESS_KEY, toAddressKey } from '../addresses/address.js'
import { compileAllowList } from '../addresses/allow-list.js'
import { type Awaitable, andThen } from '../awaitable.js'
import { optionalCallback, refuse } from '../options/checks.js'
import type { PlanChoice } from '../policies/plans.js'
import { type ApiKeyOptions, ApiKeys, type Caller } from './api-keys.js'
import type { Framework } from './framework.js'
import { type KeyValue, toKey } from './keys.js'
import { checkProxy, warnNoAddress } from './setup-warnings.js'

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
  /** Addresses and CIDR ranges that are not limited. */
  allowList?: readonly string[] | undefined
  /** The length of the IPv6 prefix that counts as one client. Default 56. */
  ipv6Subnet?: number | undefined
}

export const CALLER_OPTIONS: readonly string[] = ['key', 'plan', 'apiKey', 'skip', 'allowList', 'ipv6Subnet']

/** Works out whom a request is charged to. */
export class Callers<Request> {
  readonly apiKeys: ApiKeys | undefined
  readonly #framework: Framework<Request, never>
  readonly #key: CallerOptions<Request>['key']
  readonly #plan: CallerOptions<Request>['plan']
  readonly #skip: CallerOptions<Request>['skip']
  readonly #isAllowListed: (address: string | undefined) => boolean
  readonly #ipv6Subnet: number
  readonly #byAddressAlone: boolean
  #proxyChecked = false

  /** `inheritedApiKeys` tell callers apart unless `options` has a way of its own. */
  constructor(framework: Framework<Request, never>, options: CallerOptions<Request>, inheritedApiKeys?: ApiKeys) {
    if (options.apiKey !== undefined) {
      refuse(options, ['key', 'plan'], 'it cannot stand beside "apiKey", whose lookup returns the id and the plan')
      this.apiKeys = new ApiKeys(options.apiKey)
    } else if (options.key === undefined) this.apiKeys = inheritedApiKeys
    this.#framework = framework
    this.#key = optionalCallback('key', options.key)
    this.#plan = optionalCallback('plan', options.plan)
    this.#skip = optionalCallback('skip', options.skip)
    this.#isAllowListed = compileAllowList(options.allowList)
    this.#ipv6Subnet = checkSubnet(options.ipv6Subnet)
    this.#byAddressAlone = !(this.#key || this.#plan || this.#skip || this.apiKeys)
  }

  /** Undefined for a request that is not limited. */
  identify(request: Request): Awaitable<Caller | undefined> {
    // Read before anything is awaited: a socket forgets its address when the client leaves.
    const address = this.#framework.address(request)
    // The socket's address is no stand-in here, or a proxy on the list would exempt whoever it failed to name.
    if (this.#isAllowListed(address)) return undefined
    if (this.#byAddressAlone) return { key: this.#addressKey(request, address), plan: undefined }
    return andThen(this.#skip?.(request), (skip) => (skip === true ? undefined : this.#byCallbacks(request, address)))
  }

  #byCallbacks(request: Request, address: string | undefined): Awaitable<Caller> {
    const addressKey = (): string => this.#addressKey(request, address)
    const withPlan = (key: string, plan?: PlanChoice): Awaitable<Caller> =>
      andThen(this.#plan ? this.#plan(request) : plan, (chosen) => ({ key, plan: chosen }))
    if (this.apiKeys) {
      const known = this.apiKeys.identify(this.#framework.rawRequest(request).headers, addressKey)
      return andThen(known, (caller) => withPlan(caller?.key ?? addressKey(), caller?.plan))
    }
    return andThen(this.#key?.(request), (value) => withPlan(toKey(value, 'key') ?? addressKey()))
  }

  #addressKey(request: Request, address: string | undefined): string {
    const framework = this.#framework
    const raw = framework.rawRequest(request)
    if (!this.#proxyChecked && raw.headers['x-forwarded-for'] !== undefined) {
      this.#proxyChecked = true
      checkProxy(framework, request)
    }
    const key = toAddressKey(address, this.#ipv6Subnet)
    if (key !== undefined) return key
    // A client that has left has no address, which says nothing about the set-up.
    if (!raw.socket.destroyed) warnNoAddress(framework, request, address)
    return toAddressKey(raw.socket.remoteAddress, this.#ipv6Subnet) ?? NO_ADDRESS_KEY
  }
}
