import { LRUCache } from 'lru-cache'
import type { Rule } from '../../policies/policy.js'
import type { RuleSet } from '../../policies/rule-set.js'
import type { Decision } from '../decision.js'

/** An admitted call's place in time. */
export interface Place {
  readonly decision: Decision
  readonly plan: RuleSet
  readonly cost: number
  /** When the call may go on, by `performance.now`. */
  readonly dueAt: number
}

const MAX_KEYS = 10_000
/** A place that is used later than this would crowd the next one. */
const OVERDUE_MS = 5

/**
 * Places in a leaky bucket whose calls were aborted, kept for the next call like them. The bucket refunds nothing, so
 * without this, calls with deadlines would each book a later place until none ever ran.
 */
export class SparePlaces {
  readonly #byKey = new LRUCache<string, Set<Place>>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
    dispose: (places) => places.forEach(giveUp),
  })

  /** Keeps a place that its call will not use, or gives it up if that frees it. */
  vacate(key: string, place: Place): void {
    if (!place.plan.rules.some(isLeaky)) giveUp(place)
    else this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<Place>()).add(place))
  }

  /** A place for a call of this plan and cost, and earlier than its `dueAt` if it has one. */
  take(key: string, wanted: Pick<Place, 'plan' | 'cost'> & Partial<Place>): Place | undefined {
    const { plan, cost, dueAt = Number.POSITIVE_INFINITY } = wanted
    this.#giveUpWhere(key, (place) => place.dueAt < performance.now() - OVERDUE_MS)
    const places = this.#byKey.get(key)
    for (const place of places ?? []) {
      if (place.plan === plan && place.cost === cost && place.dueAt < dueAt && places?.delete(place)) return place
    }
    return undefined
  }

  /** Nobody waits for the key any more, so what other policies can give back is not kept for a call that may never come. */
  unwanted(key: string): void {
    this.#giveUpWhere(key, (place) => !place.plan.rules.every(isLeaky))
  }

  forget(key: string): void {
    this.#byKey.delete(key)
  }

  #giveUpWhere(key: string, test: (place: Place) => boolean): void {
    const places = this.#byKey.get(key)
    for (const place of places ?? []) if (test(place) && places?.delete(place)) giveUp(place)
  }
}

function isLeaky(rule: Rule): boolean {
  return rule.algorithmName === 'leaky-bucket'
}

function giveUp({ decision }: Place): void {
  void decision.settle(0)
  void decision.release()
}
