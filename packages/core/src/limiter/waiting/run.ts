import type { Awaitable } from '../../awaitable.js'
import { invalidArgument } from '../../errors.js'
import { wholeNumber } from '../../options/checks.js'
import type { Decision } from '../decision.js'
import type { WaitTerms } from './waiter.js'

/** How a call to `run` or `runAll` waits. */
export interface WaitOptions {
  /** Gives up the wait. Work that has started is not stopped. */
  signal?: AbortSignal | undefined
  /** Higher goes first, and a tenant's equals go in call order. Default 0. */
  priority?: number | undefined
  /** Whose call it is. Within one priority, tenants take turns. Calls without one share a tenant. */
  tenant?: string | number | undefined
  /** The most calls that may wait for this key, or for this set of parts. Default 1000. */
  maxQueue?: number | undefined
}

export const WAIT_OPTIONS: readonly string[] = ['signal', 'priority', 'maxQueue', 'tenant']

/** A tenant's name. A number is the same tenant as its digits, and no tenant is ''. */
export function checkTenant(value: unknown): string {
  if (value === undefined) return ''
  if (typeof value === 'string' || Number.isFinite(value)) return String(value)
  throw invalidArgument('tenant', value, "give a string or a number, such as a customer's id")
}

export function checkWait(
  work: unknown,
  { signal, priority = 0, tenant, maxQueue = 1000 }: WaitOptions,
): WaitTerms & { readonly tenant: string } {
  if (typeof work !== 'function') throw invalidArgument('work', work, 'give a function, such as () => send(message)')
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalidArgument('signal', signal, "give an AbortSignal, such as a controller's signal")
  }
  if (typeof priority !== 'number' || Number.isNaN(priority)) {
    throw invalidArgument('priority', priority, 'give a number; higher goes first')
  }
  return { signal, priority, tenant: checkTenant(tenant), maxQueue: wholeNumber('maxQueue', maxQueue, 0), slackMs: 0 }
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
