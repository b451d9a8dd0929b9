import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { sharedListener } from '../shared-listener.js'

const SWITCHING_PROTOCOLS = 101

/** The event of a response whose end is held back, and which counts as ended from then on. */
export const ENDING = 'spillway:ending'

const whenSocketCloses = sharedListener<Socket>((socket, listener) => socket.once('close', listener))
/** Only a real server follows 'finish' with 'close'. A serverless wrapper need not. */
const whenResponseEnds = sharedListener<ServerResponse>((response, listener) =>
  response.on('finish', listener).on('close', listener).on(ENDING, listener),
)

/** The one sign of a departed client that holds on HTTP/1.1, pipelined or not, and on HTTP/2. */
export function clientLeft(request: IncomingMessage): boolean {
  // Fastify's injectWS makes a request without a socket.
  return request.socket?.destroyed === true
}

/** Calls `listener` once, when the response has been sent or its client has left: at once, if it is over already. */
export function whenClosed(request: IncomingMessage, response: ServerResponse, listener: () => void): void {
  if (clientLeft(request) || response.closed || response.writableEnded) {
    listener()
    return
  }
  let open = true
  const close = (): void => {
    if (!open) return
    open = false
    stopWatchingSocket?.()
    listener()
  }
  whenResponseEnds(response, close)
  // A response without a socket may emit nothing: that of express-ws, or before Node 24 one queued behind another.
  const stopWatchingSocket = response.socket === null ? whenSocketCloses(request.socket, close) : undefined
}

/** The status of a response that has closed, or undefined if it was cut short. */
export function finalStatus(request: IncomingMessage, response: ServerResponse): number | undefined {
  // Under a serverless wrapper a response closes inside `end`, before `writableEnded` is set.
  const ending = response.headersSent && !response.destroyed && !clientLeft(request)
  if (response.writableEnded || ending) return response.statusCode
  return switchedProtocols(request) ? SWITCHING_PROTOCOLS : undefined
}

/** A WebSocket server answers on the socket itself, and leaves the response untouched. */
function switchedProtocols(request: IncomingMessage & { upgrade?: boolean }): boolean {
  return request.upgrade === true && request.socket.bytesWritten > 0
}
