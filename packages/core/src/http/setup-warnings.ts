import { parseAddress } from '../addresses/address.js'
import { show } from '../errors.js'
import { warnOnce } from '../warnings.js'
import type { Framework } from './framework.js'

const PROXY_RANGES = ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat']

/** Looks at a request that has an X-Forwarded-For header, for a proxy setting that trusts too much or too little. */
export function checkProxy<Request>(framework: Framework<Request, never>, request: Request): void {
  const app = framework.app(request)
  if (framework.trustsEveryProxy(request)) {
    const risk =
      'Every proxy is trusted, so a client can choose its own address with X-Forwarded-For and dodge the limit'
    warnOnce(app, 'SPILLWAY_PROXY_TRUSTS_ALL', `${risk}: ${framework.proxyRemedy}.`)
    return
  }
  const { socket, headers } = framework.rawRequest(request)
  const peer = parseAddress(socket.remoteAddress)
  if (peer === undefined || !PROXY_RANGES.includes(peer.range())) return
  const isPeer = (text: string | undefined): boolean => parseAddress(text)?.toString() === peer.toString()
  if (isPeer(framework.address(request)) && !String(headers['x-forwarded-for']).split(',').some(isPeer)) {
    const risk = `X-Forwarded-For from ${peer} is ignored. If that is your proxy, all its clients share one limit`
    warnOnce(app, 'SPILLWAY_PROXY_NOT_TRUSTED', `${risk}: ${framework.proxyRemedy}.`)
  }
}

export function warnNoAddress<Request>(framework: Framework<Request, never>, request: Request, text: unknown): void {
  const risk = `The client's address is ${show(text)}, so such requests are limited together, by their socket's address if any`
  warnOnce(framework.app(request), 'SPILLWAY_NO_ADDRESS', `${risk}: give a "key", or ${framework.proxyRemedy}.`)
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
