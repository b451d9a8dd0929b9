import type { Awaitable } from '../../awaitable.js'
import { invalidArgument } from '../../errors.js'
import { wholeNumber } from '../../options/checks.js'
import type { Decision } from '../decision.js'
import type { WaitTerms } from './waiter.js'

/** How a call to `run` or `runAll` waits. */
export interface WaitOptions {
  /** Gives up the wait. Work that has started is not stopped. */
  signal?: AbortSignal | undefined
  /** Higher goes first, and equals go in call order. Default 0. */
  priority?: number | undefined
  /** The most calls that may wait for this key, or for this set of parts. Default 1000. */
  maxQueue?: number | undefined
}

export const WAIT_OPTIONS: readonly string[] = ['signal', 'priority', 'maxQueue']

export function checkWait(work: unknown, { signal, priority = 0, maxQueue = 1000 }: WaitOptions): WaitTerms {
  if (typeof work !== 'function') throw invalidArgument('work', work, 'give a function, such as () => send(message)')
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalidArgument('signal', signal, "give an AbortSignal, such as a controller's signal")
  }
  if (typeof priority !== 'number' || Number.isNaN(priority)) {
    throw invalidArgument('priority', priority, 'give a number; higher goes first')
  }
  return { signal, priority, maxQueue: wholeNumber('maxQueue', maxQueue, 0), slackMs: 0 }
}

export async function runAndRelease<Admitted extends Decision, Result>(
  work: (decision: Admitted) => Awaitable<Result>,
  decision: Admitted,
): Promise<Result> {
  try {
    return await work(decision)
  } finally {
    await decision.release()
  }
}
