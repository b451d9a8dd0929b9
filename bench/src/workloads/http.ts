import { IncomingMessage, ServerResponse } from 'node:http'
import { Socket } from 'node:net'
import { setImmediate } from 'node:timers/promises'
import { appOf, type FrameworkName } from '../contenders/apps/app.js'
import { BARE } from '../contenders/names.js'
import { checkAdmitted, type Round, repeated } from './calls.js'
import { addresses } from './keys.js'

export interface MiddlewareSettings {
  readonly framework: FrameworkName
  /** What comes before each IPv4 address. */
  readonly prefix: string
}

const AT_ONCE = 50
const CLIENTS = 10_000

/**
 * Nanoseconds a request from just before the limiter to the route, on real request and response objects. Making them
 * is not timed: they wait in front of the limiter, and are let go together.
 */
export async function middleware(name: string, { framework, prefix }: MiddlewareSettings): Promise<Round> {
  let waiting: (() => void)[] = []
  let arrived = 0
  let withHeaders = 0
  let allArrived = (): void => {}
  const app = await appOf(framework, name, {
    before: (resume) => waiting.push(resume),
    after(remaining) {
      if (remaining !== undefined) withHeaders++
      if (++arrived % AT_ONCE === 0) allArrived()
    },
  })
  const nextAddress = addresses(CLIENTS, prefix)

  async function batch(): Promise<number> {
    waiting = []
    for (let made = 0; made < AT_ONCE; made++) {
      const request = requestFrom(nextAddress())
      app(request, new ServerResponse(request))
    }
    await setImmediate()
    const start = performance.now()
    await new Promise<void>((resolve) => {
      allArrived = resolve
      for (const resume of waiting) resume()
    })
    const nanoseconds = ((performance.now() - start) * 1e6) / AT_ONCE
    checkAdmitted(withHeaders, name === BARE ? 0 : arrived)
    return nanoseconds
  }

  while (arrived < CLIENTS) await batch()
  return repeated(batch)
}

class SocketFrom extends Socket {
  readonly #address: string

  constructor(address: string) {
    super()
    // Copied into one piece, as a socket's address is.
    this.#address = Buffer.from(address).toString()
  }

  static {
    Object.defineProperty(SocketFrom.prototype, 'remoteAddress', {
      get(this: SocketFrom): string {
        return this.#address
      },
    })
  }
}

export function requestFrom(address: string): IncomingMessage {
  return Object.assign(new IncomingMessage(new SocketFrom(address)), {
    method: 'GET',
    url: '/',
    headers: { host: 'bench' },
    rawHeaders: ['host', 'bench'],
  })
}
