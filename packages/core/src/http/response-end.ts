import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { sharedListener } from '../shared-listener.js'

const whenSocketCloses = sharedListener<Socket>((socket, listener) => socket.once('close', listener))

/** The one sign of a departed client that holds on HTTP/1.1, pipelined or not, and on HTTP/2. */
export function clientLeft(request: IncomingMessage): boolean {
  return request.socket.destroyed === true
}

/** Calls `listener` once, when the response has been sent or its client has left: at once, if it has. */
export function whenClosed(request: IncomingMessage, response: ServerResponse, listener: () => void): void {
  if (clientLeft(request) || response.closed) {
    listener()
    return
  }
  const close = (): void => {
    response.off('close', close)
    stopWatchingSocket?.()
    listener()
  }
  response.on('close', close)
  // Before Node 24, a response that is queued behind another emits nothing when the connection closes.
  const stopWatchingSocket = response.socket === null ? whenSocketCloses(request.socket, close) : undefined
}
