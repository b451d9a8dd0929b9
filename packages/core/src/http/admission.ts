import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Awaitable } from '../awaitable.js'
import { chargeOf, type Decision } from '../limiter/decision.js'
import { after } from '../timer.js'
import { clientLeft, whenClosed } from './response-end.js'
import { handlerFinished, releaseAtEnd } from './slots.js'

/** Whether an admitted request's handler runs. It does not if the client has left. */
export type Admission = 'proceed' | 'abandon'

/** Ties an admitted request's slot to its response, and waits out its delay. */
export function admit(
  request: IncomingMessage,
  response: ServerResponse,
  decision: Decision,
  dryRun: boolean,
): Awaitable<Admission> {
  const charge = chargeOf(decision)
  if (charge?.lease) {
    releaseAtEnd(request, response, charge)
    if (!dryRun && (clientLeft(request) || response.writableEnded)) return abandon(response)
  }
  return decision.delayMs > 0 ? delay(request, response, decision.delayMs) : 'proceed'
}

function delay(request: IncomingMessage, response: ServerResponse, delayMs: number): Promise<Admission> {
  return new Promise((resolve) => {
    let waiting = true
    const cancel = after(delayMs, () => {
      waiting = false
      resolve('proceed')
    })
    whenClosed(request, response, () => {
      cancel()
      if (waiting) resolve(abandon(response))
    })
  })
}

/** The handler will never run, so the slots of every limiter so far can go. */
function abandon(response: ServerResponse): Admission {
  handlerFinished(response)
  return 'abandon'
}
