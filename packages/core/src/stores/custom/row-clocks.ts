import { LRUCache } from 'lru-cache'
import { platform } from '../../platform.js'
import type { Clock } from '../clock.js'
import type { TextRow } from './row-text.js'

const MAX_KEYS = 50_000

/**
 * The time on each row, where every process has its own clock. A row's time never goes back to that of a process that is
 * behind, or each call of one that is ahead would gain the difference anew. Nor does it stand still until the clock
 * catches up: the process carries on from the row's time, so a clock that was once far ahead locks nobody out.
 */
export class RowClocks {
  readonly #clock: Clock
  /** By key: how far the row is ahead of this clock. */
  readonly #leads = new LRUCache<string, number>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 })
  #id: string | undefined

  constructor(clock: Clock) {
    this.#clock = clock
  }

  timeOn(key: string, row: TextRow | undefined, now: number): number {
    if (row === undefined) this.#leads.delete(key)
    const leadMs = this.#leads.get(key) ?? 0
    // If this clock has stepped back since its own write, the accountant deals with that as on any store.
    if (row === undefined || row.writer === this.#id) return now + leadMs
    const seenMs = row.time - this.#clock()
    if (seenMs > leadMs) this.#leads.set(key, seenMs)
    return Math.max(row.time, now + leadMs)
  }

  writerOf(key: string): string {
    this.#id ??= platform.randomUUID().slice(0, 8)
    return this.#leads.has(key) ? '' : this.#id
  }
}
