import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Awaitable } from '../awaitable.js'
import { type Decision, reservationOf } from '../limiter/decision.js'
import { onShutdown } from '../shutdown.js'
import { after } from '../timer.js'
import { clientLeft, whenClosed } from './response-end.js'
import { handlerFinished, releaseAtEnd } from './slots.js'

/** Whether an admitted request's handler runs. It does not if the client has left, or a shutdown cuts its delay short. */
export type Admission = 'proceed' | 'abandon' | 'shutdown'

/** Ties an admitted request's slot to its response, and waits out its delay. */
export function admit(
  request: IncomingMessage,
  response: ServerResponse,
  decision: Decision,
  dryRun: boolean,
  signal: AbortSignal | undefined,
): Awaitable<Admission> {
  const reservation = reservationOf(decision)
  if (reservation?.lease) {
    releaseAtEnd(request, response, reservation)
    if (!dryRun && (clientLeft(request) || response.writableEnded)) return abandon(response)
  }
  return decision.delayMs > 0 ? delay(request, response, decision.delayMs, signal) : 'proceed'
}

async function delay(
  request: IncomingMessage,
  response: ServerResponse,
  delayMs: number,
  signal: AbortSignal | undefined,
): Promise<Admission> {
  const cancellations: (() => void)[] = []
  const admission = await new Promise<Admission>((resolve) => {
    whenClosed(request, response, () => resolve('abandon'))
    cancellations.push(
      after(delayMs, () => resolve('proceed')),
      onShutdown(signal, () => resolve('shutdown')),
    )
  })
  for (const cancel of cancellations) cancel()
  if (admission !== 'proceed') handlerFinished(response)
  return admission
}

/** The handler will never run, so the slots of every limiter so far can go. */
function abandon(response: ServerResponse): Admission {
  handlerFinished(response)
  return 'abandon'
}
