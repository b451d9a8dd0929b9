import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Framework, RequestHeaders } from '../http/framework.js'
import { countedOn, type Notes, notesOn } from '../http/notes.js'
import { routeName } from '../http/route-name.js'
import { CountedRequest } from './counted-request.js'
import { holdEndIfServerless } from './held-end.js'
import { clientLeft, finalStatus, whenClosed } from './response-end.js'
import { handlerFinished, releaseAtEnd, tookSlots } from './slots.js'

/** A framework whose requests and responses wrap Node's. */
export interface NodeFramework<Request, Response> extends Framework<Request, Response> {
  rawRequest(request: Request): IncomingMessage
  rawResponse(response: Response): ServerResponse
  /** Whether a slot or `shed` must hear when the handler finishes. */
  followsHandler(response: Response): boolean
}

type Particular = 'rawRequest' | 'rawResponse' | 'address' | 'publish' | 'app' | 'trustsEveryProxy' | 'proxyRemedy'

/** Completes what is particular to a framework with what Node's own objects can tell. `own` may replace any of that. */
export function nodeFramework<Request, Response>(
  own: Pick<NodeFramework<Request, Response>, Particular> & Partial<Framework<Request, Response>>,
): NodeFramework<Request, Response> {
  const { rawRequest, rawResponse } = own
  const { notes = (response: Response): Notes => notesOn(rawResponse(response)) } = own
  return {
    isRequest: (value) => typeof (value as Partial<IncomingMessage> | null)?.socket?.on === 'function',
    route(request) {
      const { method = '', url = '' } = rawRequest(request)
      return routeName(method, url)
    },
    headers: (request) => new NodeHeaders(rawRequest(request).headers),
    lacksProxyHeaders(request) {
      const { headers } = rawRequest(request)
      return (headers['x-forwarded-for'] ?? headers['x-real-ip'] ?? headers.forwarded) === undefined
    },
    // Fastify's injectWS makes a request without a socket.
    peerAddress: (request) => rawRequest(request).socket?.remoteAddress,
    isConnected: (request) => Boolean(rawRequest(request).socket) && !clientLeft(rawRequest(request)),

    notes,
    setHeader(response, { name }, value) {
      rawResponse(response).setHeader(name, value)
    },
    closeConnection(request, response) {
      // HTTP/2 forbids the header.
      if (rawRequest(request).httpVersionMajor === 1) rawResponse(response).setHeader('Connection', 'close')
    },

    isAnswered: (response) => rawResponse(response).headersSent,
    isOver: (request, response) => clientLeft(rawRequest(request)) || rawResponse(response).writableEnded,
    onEnd(request, response, listener) {
      const incoming = rawRequest(request)
      const outgoing = rawResponse(response)
      whenClosed(incoming, outgoing, () => listener(finalStatus(incoming, outgoing)))
    },
    awaitDues: (request, response) => holdEndIfServerless(rawRequest(request), rawResponse(response), notes(response)),
    releaseAtEnd: (request, response, reservation) =>
      releaseAtEnd(rawRequest(request), rawResponse(response), reservation),
    countWork: (request, response, shedder, work, earlier) =>
      new CountedRequest(rawRequest(request), rawResponse(response), shedder, work, earlier),
    handlerFinished(response) {
      handlerFinished(rawResponse(response))
      notes(response).counted?.handlerFinished()
    },
    followsHandler: (response) => tookSlots(rawResponse(response)) || countedOn(rawResponse(response)) !== undefined,
    ...own,
  }
}

/** A handler's error as `next` or `done` must get it: they take a falsy one for none, and would run the route. */
export function handlerError(error: unknown): Error {
  return (error as Error) || new Error('Rejected promise')
}

class NodeHeaders implements RequestHeaders {
  readonly #headers: IncomingHttpHeaders

  constructor(headers: IncomingHttpHeaders) {
    this.#headers = headers
  }

  get(name: string): string | null {
    return this.#headers[name]?.toString() ?? null
  }
}
