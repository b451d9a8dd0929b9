import { LRUCache } from 'lru-cache'
import type { Rule } from '../../policies/policy.js'
import { cancel, type Turn } from './turn.js'

const MAX_KEYS = 10_000
/** A turn that is used later than this would crowd the next one. */
const OVERDUE_MS = 5

/**
 * Turns in a leaky bucket whose calls were aborted or overtaken, kept for the next call like them. The bucket refunds nothing,
 * so without this, calls with deadlines would each reserve a later time until none ever ran.
 */
export class AbandonedTurns {
  readonly #byKey = new LRUCache<string, Set<Turn>>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
    dispose: (turns) => turns.forEach(cancel),
  })

  /** Keeps a turn that its call will not use, or cancels it if that frees it. */
  add(key: string, turn: Turn): void {
    if (!turn.plan.rules.some(spacesCalls)) cancel(turn)
    else this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<Turn>()).add(turn))
  }

  /** The earliest one for this plan and cost that is due at `from` or later, and before `before`. */
  take(
    key: string,
    { plan, cost }: Pick<Turn, 'plan' | 'cost'>,
    now: number,
    from: number,
    before: number,
  ): Turn | undefined {
    this.#cancelWhere(key, (turn) => turn.dueAt < now - OVERDUE_MS)
    const turns = this.#byKey.get(key)
    let best: Turn | undefined
    for (const other of turns ?? []) {
      if (other.plan !== plan || other.cost !== cost) continue
      if (other.dueAt >= from && other.dueAt < (best?.dueAt ?? before)) best = other
    }
    if (best) turns?.delete(best)
    return best
  }

  /** Nobody waits for the key any more, so what other policies can give back is not kept for a call that may never come. */
  cancelRefundable(key: string): void {
    this.#cancelWhere(key, (turn) => !turn.plan.rules.every(spacesCalls))
  }

  forget(key: string): void {
    this.#byKey.delete(key)
  }

  #cancelWhere(key: string, test: (turn: Turn) => boolean): void {
    const turns = this.#byKey.get(key)
    for (const turn of turns ?? []) {
      if (test(turn) && turns?.delete(turn)) cancel(turn)
    }
  }
}

function spacesCalls(rule: Rule): boolean {
  return rule.algorithm.spacesCalls === true
}
