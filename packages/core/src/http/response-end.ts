import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'

/** The responses that wait their turn on each pipelined connection, behind one listener however many they are. */
const queuedResponses = new WeakMap<Socket, Set<() => void>>()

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
  // Before Node 24, a response that is queued behind another emits nothing when the connection closes.
  const queue = response.socket === null ? queueOf(request.socket) : undefined
  const close = (): void => {
    response.off('close', close)
    queue?.delete(close)
    listener()
  }
  response.on('close', close)
  queue?.add(close)
}

function queueOf(socket: Socket): Set<() => void> {
  const existing = queuedResponses.get(socket)
  if (existing) return existing
  const queue = new Set<() => void>()
  queuedResponses.set(socket, queue)
  socket.once('close', () => {
    for (const close of queue) close()
  })
  return queue
}
