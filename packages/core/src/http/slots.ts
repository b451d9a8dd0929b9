import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Charge } from '../limiter/charge.js'
import { whenClosed } from './response-end.js'

/** The concurrency slots of a request whose handler may still be at work. */
const slotsOf = new WeakMap<ServerResponse, Set<Charge>>()
/** Responses on which no handler works any more, although they may never be ended. */
const deserted = new WeakSet<ServerResponse>()

/** Releases the charge's slot when the response ends. Hanging up on a handler that is at work frees nothing. */
export function releaseAtEnd(request: IncomingMessage, response: ServerResponse, charge: Charge): void {
  whenClosed(request, response, () => {
    if (response.writableEnded || response.headersSent || response.errored || deserted.has(response)) {
      void charge.release()
      return
    }
    charge.stopRenewing()
    const slots = slotsOf.get(response) ?? watchHandler(response)
    slots.add(charge)
  })
}

/** Says that the handler has finished or will never run, for the cases in which nothing ends the response. */
export function handlerFinished(response: ServerResponse): void {
  deserted.add(response)
  for (const charge of slotsOf.get(response) ?? []) void charge.release()
}

/** A closed response emits nothing when it is ended, and a stream that is piped to it never ends it. */
function watchHandler(response: ServerResponse): Set<Charge> {
  const slots = new Set<Charge>()
  slotsOf.set(response, slots)
  const { end } = response
  response.end = function (this: ServerResponse, ...args: unknown[]): ServerResponse {
    handlerFinished(response)
    return Reflect.apply(end, this, args)
  }
  response.once('pipe', () => handlerFinished(response))
  return slots
}
