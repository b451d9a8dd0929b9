import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Charge } from '../limiter/charge.js'
import { finalStatus, whenClosed } from './response-end.js'

interface Slots {
  /** Whether no handler works on the response any more, although it may never be ended. */
  finished: boolean
  /** The charges that outlive a client that has left, until the handler finishes. */
  readonly orphans: Charge[]
}

const slotsOf = new WeakMap<ServerResponse, Slots>()

/** Releases the charge's slot when the response ends. Hanging up on a handler that is at work frees nothing. */
export function releaseAtEnd(request: IncomingMessage, response: ServerResponse, charge: Charge): void {
  const slots = slotsOf.get(response) ?? track(response)
  whenClosed(request, response, () => {
    const answered = response.headersSent || finalStatus(request, response) !== undefined
    if (answered || destroyedByHandler(response) || slots.finished) {
      void charge.release()
      return
    }
    charge.lease?.stopRenewing()
    if (slots.orphans.push(charge) === 1) watchEnd(response)
  })
}

/** Says that the handler has finished or will never run, for the cases in which nothing ends the response. */
export function handlerFinished(response: ServerResponse): void {
  const slots = slotsOf.get(response)
  if (slots === undefined) return
  slots.finished = true
  for (const charge of slots.orphans) void charge.release()
}

export function tookSlots(response: ServerResponse): boolean {
  return slotsOf.has(response)
}

/** From Node 24, a hang-up also gives an error to the responses that are queued for the socket. */
function destroyedByHandler(response: ServerResponse): boolean {
  return Boolean(response.errored) && response.socket !== null
}

function track(response: ServerResponse): Slots {
  const slots: Slots = { finished: false, orphans: [] }
  slotsOf.set(response, slots)
  // A stream that is piped to a response does not end it once it has closed.
  response.once('pipe', () => handlerFinished(response))
  return slots
}

/** A closed response emits nothing when it is ended. */
function watchEnd(response: ServerResponse): void {
  const { end } = response
  response.end = function (this: ServerResponse, ...args: unknown[]): ServerResponse {
    handlerFinished(response)
    return Reflect.apply(end, this, args)
  }
}
