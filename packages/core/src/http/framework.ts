import { show } from '../errors.js'
import type { Decision } from '../limiter/decision.js'
import type { Work } from '../overload/load-control.js'
import type { Shedder } from '../overload/shedder.js'
import type { Reservation } from '../stores/reservation.js'
import type { HeaderWriter } from './header-names.js'
import type { Counted, Notes } from './notes.js'

/** The status of a response that is made after this process has let the request go on, as behind Next's proxy.ts. */
export const UNSEEN = 0

/** A request's headers, by their names in lower case. A Web `Headers` is one. */
export interface RequestHeaders {
  get(name: string): string | null
}

/** How to learn who sent a request. */
export interface RequestReader<Request> {
  /** The client's address, by the framework's proxy setting. It may be any text. */
  address(request: Request): string | undefined
  headers(request: Request): RequestHeaders
  /** A quicker way than `headers` to rule out X-Forwarded-For, X-Real-IP and Forwarded, which most requests are asked for. */
  lacksProxyHeaders?(request: Request): boolean
  /** The address at the other end of the connection, which may be a proxy's. */
  peerAddress(request: Request): string | undefined
  /** False once the client has left, and for a request that never had a connection. */
  isConnected(request: Request): boolean
  /** What a warning about the set-up is given once for. */
  app(request: Request): object
  /** Whether the proxy setting believes whatever a client puts in X-Forwarded-For. */
  trustsEveryProxy(request: Request): boolean
  /** How to trust one's own proxies and no others, as the end of a sentence. */
  readonly proxyRemedy: string
}

/** How to follow a response to its end. */
export interface ResponseWatcher<Request, Response> {
  /** Whether the headers have gone. A timeout may answer while a callback, the store or a delay is pending. */
  isAnswered(response: Response): boolean
  /** Whether the response has been ended, or its client has left. */
  isOver(request: Request, response: Response): boolean
  /** Calls `listener` once, when the response is over: at once, if it is already. One cut short has no status, and one that is made elsewhere has `UNSEEN`. */
  onEnd(request: Request, response: Response, listener: (status: number | undefined) => void): void
  /** The request may come to owe a shared store. If the process may be frozen after the response, that waits for `Notes.dues`. */
  awaitDues(request: Request, response: Response): void
  /** Releases the reservation's slot when the response ends or, if the client leaves first, when the handler finishes. */
  releaseAtEnd(request: Request, response: Response, reservation: Reservation): void
  /** Finishes `work` when the headers are sent or, if the client leaves first, when the handler finishes. */
  countWork(request: Request, response: Response, shedder: Shedder, work: Work, earlier: Counted | undefined): Counted
  /** Says that the handler has finished or will never run, so that no slot waits for it. */
  handlerFinished(response: Response): void
}

/**
 * All that the HTTP layer knows about a framework, whose own request and response it never looks into. `Response` is
 * whatever stands for the answer while it is being made. `nodeFramework` supplies most of this for a Node server.
 */
export interface Framework<Request, Response>
  extends RequestReader<Request>,
    ResponseWatcher<Request, Response>,
    HeaderWriter<Response> {
  /** The request's default route for `shed`, as `routeName` makes it. */
  route(request: Request): string
  /** Tells a request from options, to catch `app.use(rateLimit)` without the call. */
  isRequest(value: unknown): boolean
  /** The same `Notes` for as long as the response lives. A WeakMap would double a request's cost. */
  notes(response: Response): Notes
  /** Puts the decision where the application reads it. */
  publish(request: Request, decision: Decision): void
  /** Has the connection closed after this response, where the protocol allows it. */
  closeConnection(request: Request, response: Response): void
}

/** Express and Fastify take a falsy error for none, and Express takes 'route' as an order. Both would skip the limit. */
export function rethrow(error: unknown): never {
  throw typeof error === 'object' && error !== null ? error : new Error(`A rate limit callback threw ${show(error)}`)
}
