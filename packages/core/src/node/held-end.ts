import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Notes } from '../http/notes.js'
import { ENDING } from './response-end.js'

const held = new WeakSet<ServerResponse>()

/**
 * Under a serverless wrapper, has the response end only once the request owes its stores nothing. The platform may freeze
 * the process as soon as it has ended. Such a wrapper makes up its socket.
 */
export function holdEndIfServerless(request: IncomingMessage, response: ServerResponse, notes: Notes): void {
  if (!request.socket || 'setNoDelay' in request.socket || held.has(response)) return
  held.add(response)
  const { end } = response
  let isEnding = false
  async function endOncePaid(args: unknown[]): Promise<void> {
    const { write } = response
    // It would come before the bytes that `end` was given.
    response.write = () => false
    // The handler may settle in its next line.
    await undefined
    response.emit(ENDING)
    await notes.dues()
    Reflect.deleteProperty(response, 'writableEnded')
    response.end = end
    response.write = write
    Reflect.apply(end, response, args)
  }
  response.end = (...args: unknown[]): ServerResponse => {
    if (isEnding) return response
    // So that the framework sees that it has been answered.
    if (!response.headersSent) response.writeHead(response.statusCode)
    Object.defineProperty(response, 'writableEnded', { value: true, configurable: true, writable: true })
    isEnding = true
    endOncePaid(args).catch((error) => response.emit('error', error))
    return response
  }
}
