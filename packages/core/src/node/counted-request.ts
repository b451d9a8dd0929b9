import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Counted } from '../http/notes.js'
import type { Work } from '../overload/load-control.js'
import type { Shedder } from '../overload/shedder.js'
import { clientLeft, whenClosed } from './response-end.js'
import { beforeEnd, destroyedByHandler } from './slots.js'

type Request = IncomingMessage & { upgrade?: boolean; stream?: { endAfterHeaders: boolean } }

/**
 * Counts an admitted request as work, from when its body is complete until its headers are sent. If its client leaves
 * first, it counts until its handler ends.
 */
export class CountedRequest implements Counted {
  readonly #shedder: Shedder
  readonly #response: ServerResponse
  /** The same request, as an earlier `shed` counts it. */
  readonly #earlier: Counted | undefined
  #work: Work | undefined
  #over = false
  #hungUp = false
  #handlerFinished = false
  #onHangUp: (() => void) | undefined

  constructor(request: Request, response: ServerResponse, shedder: Shedder, work: Work, earlier: Counted | undefined) {
    this.#shedder = shedder
    this.#response = response
    this.#earlier = earlier
    const { socket } = request
    // A WebSocket server answers on the socket itself, where nothing shows it. Fastify's injectWS has no socket.
    if (request.upgrade || !socket || response.headersSent) {
      shedder.discard(work)
      return
    }
    if (isArriving(request)) {
      shedder.discard(work)
      this.#watchBody(request, work)
    } else this.#work = work

    // Node has no event for the headers, but every way to send them leads through this method.
    const { writeHead } = response
    response.writeHead = (...args: unknown[]): ServerResponse => {
      this.#stop(args[0] as number)
      return Reflect.apply(writeHead, response, args)
    }
    const closed = (): void => this.#closed(response)
    if (socket.destroyed || response.socket === null) whenClosed(request, response, closed)
    else response.on('close', closed)
  }

  answered(): void {
    this.#earlier?.answered()
    this.#stop()
  }

  handlerFinished(): void {
    this.#earlier?.handlerFinished()
    this.#handlerFinished = true
    if (this.#hungUp) this.#stop()
  }

  onHangUp(listener: () => void): void {
    if (this.#hungUp) listener()
    else this.#onHangUp = listener
  }

  /** Node pushes null at the body's end. A listener would start the body flowing, or hear nothing until it is read. */
  #watchBody(request: Request, { route }: Work): void {
    const { push } = request
    request.push = (chunk: unknown, encoding?: BufferEncoding): boolean => {
      if (chunk === null && !this.#over && !clientLeft(request)) this.#work ??= this.#shedder.count(route)
      return push.call(request, chunk, encoding)
    }
  }

  #closed(response: ServerResponse): void {
    if (this.#over) return
    this.#hungUp = true
    // A stream that is piped to a response does not end it once it has closed.
    const piped = response.listenerCount('unpipe') > 0
    if (this.#handlerFinished || piped || response.writableEnded || destroyedByHandler(response) || !this.#work) {
      this.#stop()
    } else {
      const stop = (): void => this.#stop()
      response.once('pipe', stop)
      beforeEnd(response, stop)
    }
    this.#onHangUp?.()
  }

  #stop(status: number = this.#response.statusCode): void {
    this.#over = true
    if (this.#work) this.#shedder.finish(this.#work, status >= 500)
    this.#work = undefined
  }
}

/** `complete` is false in a request's first tick even if it has no body, so the headers must tell. */
function isArriving(request: Request): boolean {
  const { headers } = request
  const length = headers['content-length']
  if (length !== undefined) return Number(length) > 0 && !request.complete
  const hasBody =
    request.httpVersionMajor === 2
      ? request.stream?.endAfterHeaders === false
      : headers['transfer-encoding'] !== undefined
  return hasBody && !request.complete
}
