import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer, IncomingMessage, ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import { type AddressInfo, Socket } from 'node:net'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { appOf, BARE, type FrameworkName } from '../contenders/apps.js'
import { checkAdmitted, type Round } from './calls.js'
import { addresses } from './keys.js'

export interface MiddlewareSettings {
  readonly framework: FrameworkName
  /** What comes before each IPv4 address. */
  readonly prefix: string
}

const AT_ONCE = 50
const BATCHES = 80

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
  const nextAddress = addresses(10_000, prefix)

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
    return performance.now() - start
  }

  return async () => {
    let milliseconds = 0
    for (let batches = 0; batches < BATCHES; batches++) milliseconds += await batch()
    checkAdmitted(withHeaders, name === BARE ? 0 : arrived)
    return (milliseconds * 1e6) / (BATCHES * AT_ONCE)
  }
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
  })
}

const LOAD = ['--connections', '20', '--pipelining', '10', '--duration', '1', '--json']

/** Nanoseconds of a whole server's CPU time a request, under load over loopback from another process. */
export async function server(name: string, { framework }: { framework: FrameworkName }): Promise<Round> {
  const app = await appOf(framework, name)
  let served = 0
  const listener = createServer(app).on('request', () => served++)
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`
  const { headers } = await fetch(url)
  if (headers.has('RateLimit-Remaining') === (name === BARE)) throw new Error(`${name} is not what it claims to be`)
  const autocannon = createRequire(import.meta.url).resolve('autocannon')
  return async () => {
    served = 0
    const before = process.cpuUsage()
    const { stdout } = await promisify(execFile)(process.execPath, [autocannon, ...LOAD, url])
    const { user, system } = process.cpuUsage(before)
    const result = JSON.parse(stdout)
    checkAdmitted(result['2xx'], Math.max(1, result.requests.total))
    return ((user + system) * 1000) / served
  }
}
