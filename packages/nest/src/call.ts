import type { ExecutionContext } from '@nestjs/common'
import type { Decision } from '@spillway/core'
import { type Framework, notesOn, type Verdict } from '@spillway/core/internal'

interface Limit {
  readonly gate: { check(request: object, response: object): Verdict | Promise<Verdict> }
}

/** What a refused GraphQL field or gateway message tells its client. */
export interface Refusal {
  readonly message: string
  readonly code: 'RATE_LIMITED' | 'SERVICE_UNAVAILABLE'
  /** Undefined if the call can never pass. */
  readonly retryAfterMs: number | undefined
}

/** For a refusal that no policy gives a wait for. */
export const BRIEF_WAIT_MS = 1000

export function tooMany(retryAfterMs: number): Refusal {
  const finite = Number.isFinite(retryAfterMs) ? retryAfterMs : undefined
  return { message: 'Too Many Requests', code: 'RATE_LIMITED', retryAfterMs: finite }
}

/** One run of a GraphQL field, or one gateway message. To a gate it is both the request and the response. */
export class Call {
  /** The HTTP request or the handshake that it came by, in the platform's shape. */
  readonly origin: object
  /** What callbacks get: the origin, with whatever the app has put in its place. */
  readonly request: object
  context: ExecutionContext | undefined
  decision: Decision | undefined
  /** Undefined once it has ended. */
  #listeners: ((status: number) => void)[] | undefined = []
  #status = 0

  constructor(origin: object, request: object = origin) {
    this.origin = origin
    this.request = request
  }

  /** Whether a slot or a `count` waits for its end. */
  get isFollowed(): boolean {
    return Boolean(this.#listeners?.length)
  }

  /** Charges each limit in turn, up to the first that refuses. It makes no promise if all admit at once. */
  charge(limits: readonly Limit[], context: ExecutionContext, first = 0): undefined | Promise<Refusal | undefined> {
    this.context = context
    for (let index = first; index < limits.length; index++) {
      const verdict = limits[index].gate.check(this, this)
      if (verdict === 'proceed') continue
      return Promise.resolve(verdict).then((awaited) =>
        awaited === 'proceed' ? this.charge(limits, context, index + 1) : this.#refusal(awaited),
      )
    }
    return undefined
  }

  onEnd(listener: (status: number) => void): void {
    if (this.#listeners) this.#listeners.push(listener)
    else listener(this.#status)
  }

  /** `status` is what `count` sees. The promise, if any, resolves once a shared store has the refunds and releases. */
  end(status = 200): Promise<void> | undefined {
    const listeners = this.#listeners
    if (!listeners) return undefined
    this.#listeners = undefined
    this.#status = status
    for (const listener of listeners) listener(status)
    return notesOn(this).dues()
  }

  #refusal(verdict: Exclude<Verdict, 'proceed'>): Refusal {
    const retryAfterMs = this.decision?.retryAfterMs || BRIEF_WAIT_MS
    if (verdict !== 'abandon' && verdict.status === 429) return tooMany(retryAfterMs)
    return { ...tooMany(retryAfterMs), message: 'Service Unavailable', code: 'SERVICE_UNAVAILABLE' }
  }
}

/** `http`, for gates that also meet calls. Each of a framework's methods takes the request or the response first. */
export function withCalls(http: Framework<object, object>): Framework<object, object> {
  const forCalls = callFramework(http)
  const both = Object.entries({ ...forCalls, ...http }).map(([name, ofHttp]) => {
    if (typeof ofHttp !== 'function') return [name, ofHttp]
    const ofCall = Reflect.get(forCalls, name) ?? nothing
    return [name, (...args: unknown[]) => Reflect.apply(args[0] instanceof Call ? ofCall : ofHttp, http, args)]
  })
  return Object.fromEntries(both)
}

/** A call has no headers to set and no connection to close, so whatever is left out here does nothing. */
function callFramework(http: Framework<object, object>): Partial<Framework<Call, Call>> {
  return {
    address: (call) => http.address(call.origin),
    headers: (call) => http.headers(call.origin),
    peerAddress: (call) => http.peerAddress(call.origin),
    app: (call) => http.app(call.origin),
    trustsEveryProxy: (call) => http.trustsEveryProxy(call.origin),
    // So that a call whose origin is unknown brings the warning about a missing address.
    isConnected: (call) => http.isConnected(call.origin) || !Reflect.get(call.origin, 'method'),
    notes: (call) => notesOn(call),
    publish(call, decision) {
      call.decision = decision
    },
    onEnd: (call, _response, listener) => call.onEnd(listener),
    releaseAtEnd: (call, _response, reservation) => call.onEnd(() => void reservation.release()),
  }
}

function nothing(): void {}
