import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Reservation } from '../stores/reservation.js'
import { finalStatus, whenClosed } from './response-end.js'

interface Slots {
  /** Whether no handler works on the response any more, although it may never be ended. */
  finished: boolean
  /** The reservations that outlive a client that has left, until the handler finishes. */
  readonly orphans: Reservation[]
}

/** Made when a response first takes a slot, which spares other apps a look-up for each request. */
let slotsOf: WeakMap<ServerResponse, Slots> | undefined

/** Releases the reservation's slot when the response ends. Hanging up on a handler that is at work frees nothing. */
export function releaseAtEnd(request: IncomingMessage, response: ServerResponse, reservation: Reservation): void {
  const slots = slotsOf?.get(response) ?? track(response)
  whenClosed(request, response, () => {
    const answered = response.headersSent || finalStatus(request, response) !== undefined
    if (answered || destroyedByHandler(response) || slots.finished) {
      void reservation.release()
      return
    }
    reservation.lease?.stopRenewing()
    if (slots.orphans.push(reservation) === 1) beforeEnd(response, () => handlerFinished(response))
  })
}

/** Says that the handler has finished or will never run, for the cases in which nothing ends the response. */
export function handlerFinished(response: ServerResponse): void {
  const slots = slotsOf?.get(response)
  if (slots === undefined) return
  slots.finished = true
  for (const reservation of slots.orphans) void reservation.release()
}

export function tookSlots(response: ServerResponse): boolean {
  return slotsOf?.has(response) === true
}

/** From Node 24, a hang-up also gives an error to the responses that are queued for the socket. */
export function destroyedByHandler(response: ServerResponse): boolean {
  return Boolean(response.errored) && response.socket !== null
}

function track(response: ServerResponse): Slots {
  const slots: Slots = { finished: false, orphans: [] }
  slotsOf ??= new WeakMap()
  slotsOf.set(response, slots)
  // A stream that is piped to a response does not end it once it has closed.
  response.once('pipe', () => handlerFinished(response))
  return slots
}

/** A closed response emits nothing when it is ended. */
export function beforeEnd(response: ServerResponse, listener: () => void): void {
  const { end } = response
  response.end = function (this: ServerResponse, ...args: unknown[]): ServerResponse {
    listener()
    return Reflect.apply(end, this, args)
  }
}
