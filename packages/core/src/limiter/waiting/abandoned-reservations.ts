import { LRUCache } from 'lru-cache'
import type { Rule } from '../../policies/policy.js'
import { cancel, type TimedReservation } from './timed-reservation.js'

const MAX_KEYS = 10_000
/** A reservation that is used later than this would crowd the next one. */
const OVERDUE_MS = 5

/**
 * Reservations in a leaky bucket whose calls were aborted, kept for the next call like them. The bucket refunds nothing,
 * so without this, calls with deadlines would each reserve a later time until none ever ran.
 */
export class AbandonedReservations {
  readonly #byKey = new LRUCache<string, Set<TimedReservation>>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
    dispose: (reservations) => reservations.forEach(cancel),
  })

  /** Keeps a reservation that its call will not use, or cancels it if that frees it. */
  add(key: string, reservation: TimedReservation): void {
    if (!reservation.plan.rules.some(spacesCalls)) cancel(reservation)
    else this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<TimedReservation>()).add(reservation))
  }

  /** The earliest one for a call of this plan and cost, and earlier than its `dueAt` if it has one. */
  take(
    key: string,
    {
      plan,
      cost,
      dueAt = Number.POSITIVE_INFINITY,
    }: Pick<TimedReservation, 'plan' | 'cost'> & Partial<TimedReservation>,
    now: number,
  ): TimedReservation | undefined {
    this.#cancelWhere(key, (reservation) => reservation.dueAt < now - OVERDUE_MS)
    const reservations = this.#byKey.get(key)
    let best: TimedReservation | undefined
    for (const other of reservations ?? []) {
      if (other.plan === plan && other.cost === cost && other.dueAt < (best?.dueAt ?? dueAt)) best = other
    }
    if (best) reservations?.delete(best)
    return best
  }

  /** Nobody waits for the key any more, so what other policies can give back is not kept for a call that may never come. */
  cancelRefundable(key: string): void {
    this.#cancelWhere(key, (reservation) => !reservation.plan.rules.every(spacesCalls))
  }

  forget(key: string): void {
    this.#byKey.delete(key)
  }

  #cancelWhere(key: string, test: (reservation: TimedReservation) => boolean): void {
    const reservations = this.#byKey.get(key)
    for (const reservation of reservations ?? []) {
      if (test(reservation) && reservations?.delete(reservation)) cancel(reservation)
    }
  }
}

function spacesCalls(rule: Rule): boolean {
  return rule.algorithm.spacesCalls === true
}
