import { parseAddress } from '../addresses/address.js'
import { show } from '../errors.js'
import { warnOnce } from '../warnings.js'
import type { RequestHeaders, RequestReader } from './framework.js'

const PROXY_RANGES = ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat']
/** How many entries of a proxy's header are parsed, from the right. The client writes the others. */
const MOST_ENTRIES = 16

type ProxyHeader = 'X-Forwarded-For' | 'Forwarded' | 'X-Real-IP'

/** Watches requests for a proxy setting that trusts too much or too little, until each header has told what it can. */
export class ProxyCheck<Request> {
  readonly #framework: RequestReader<Request>
  readonly #checked = new Set<ProxyHeader>()

  constructor(framework: RequestReader<Request>) {
    this.#framework = framework
  }

  /** `address` is what the framework made of the request. */
  inspect(request: Request, address: unknown): void {
    const framework = this.#framework
    if (framework.lacksProxyHeaders?.(request)) return
    const headers = framework.headers(request)
    const header = proxyHeaderOf(headers)
    if (header === undefined || this.#checked.has(header)) return

    const peer = parseAddress(framework.peerAddress(request))
    const isPeer = (text: unknown): boolean => parseAddress(text)?.toString() === peer?.toString()
    if (header === 'X-Forwarded-For' && framework.trustsEveryProxy(request)) {
      const risk =
        'Every proxy is trusted, so a client can choose its own address with X-Forwarded-For and dodge the limit'
      warnOnce(framework.app(request), 'SPILLWAY_PROXY_TRUSTS_ALL', `${risk}: ${framework.proxyRemedy}.`)
    } else if (peer !== undefined && PROXY_RANGES.includes(peer.range()) && isPeer(address)) {
      // A request from the proxy's own machine, such as a health check, looks the same under any setting.
      if (clientsIn(headers.get(header.toLowerCase()) ?? '').some(isPeer)) return
      const risk = `${header} from ${peer} is ignored. If that is your proxy, all its clients share one limit`
      const remedy =
        header === 'X-Forwarded-For'
          ? framework.proxyRemedy
          : 'give an "address" function that reads the client\'s address from that header, if your proxy overwrites it'
      warnOnce(framework.app(request), 'SPILLWAY_PROXY_NOT_TRUSTED', `${risk}: ${remedy}.`)
    }
    this.#checked.add(header)
  }
}

function proxyHeaderOf(headers: RequestHeaders): ProxyHeader | undefined {
  if (headers.get('x-forwarded-for') !== null) return 'X-Forwarded-For'
  if (headers.get('x-real-ip') !== null) return 'X-Real-IP'
  return headers.get('forwarded') === null ? undefined : 'Forwarded'
}

/** The entries of a list of addresses, or of RFC 7239's `for="…";proto=…`. */
function clientsIn(header: string): string[] {
  const entries = header.split(/[,;]/).slice(-MOST_ENTRIES)
  return entries.map((entry) => entry.trim().replace(/^for=|"/gi, ''))
}

export function warnNoAddress<Request>(framework: RequestReader<Request>, request: Request, text: unknown): void {
  const risk = `The client's address is ${show(text)}, so such requests are limited together, by their socket's address if any`
  const remedy = `give an "address" or a "key", or ${framework.proxyRemedy}`
  warnOnce(framework.app(request), 'SPILLWAY_NO_ADDRESS', `${risk}: ${remedy}.`)
}

export function warnAddressOptionFailed(app: object, text: unknown): void {
  const risk = `"address" returned ${show(text)}, so such requests are limited by the address that the framework reports`
  warnOnce(app, 'SPILLWAY_NO_ADDRESS', `${risk}: return one IP address, from a header that your proxy always sets.`)
}

const suspectApps = new WeakSet<object>()

/** Notes a limiter that got its first request in the tick that made it. One may be a lazy start; two are a habit. */
export function noteMadeInHandler(app: object): void {
  if (suspectApps.has(app)) {
    const risk = 'A limiter was made while handling a request. One that is made for each request never limits'
    warnOnce(app, 'SPILLWAY_LIMITER_PER_REQUEST', `${risk}: call rateLimit() once, when the app starts.`)
  }
  suspectApps.add(app)
}
