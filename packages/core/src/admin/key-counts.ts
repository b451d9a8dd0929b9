import { shortened } from './entries.js'

/** What one key has done. */
export interface HeavyKey {
  readonly key: string
  /** The units that it was charged, after settling. */
  readonly cost: number
  /** How many of its calls were denied, or would have been but for `dryRun`. */
  readonly denied: number
}

type Count = { -readonly [Field in keyof HeavyKey]: HeavyKey[Field] }

const MAX_KEYS = 20_000
const LONGEST_KEY = 256

/**
 * Counts by key, in bounded memory. When it is full it forgets the lighter half, so a count is never too high, and is
 * exact for a key that stayed in the heavier half.
 */
export class KeyCounts {
  #counts = new Map<string, Count>()

  add(fullKey: string, cost: number, denied: number): void {
    const key = shortened(fullKey, LONGEST_KEY)
    const count = this.#counts.get(key)
    if (count) {
      count.cost += cost
      count.denied += denied
      return
    }
    if (this.#counts.size >= MAX_KEYS) {
      this.#counts = new Map(this.#heaviest(MAX_KEYS / 2, weightOf).map((kept) => [kept.key, kept]))
    }
    this.#counts.set(key, { key, cost, denied })
  }

  /** The keys with the most cost, and those with the most denials. A refund of an earlier charge is a negative cost. */
  heaviest(byCost: number, byDenials: number): HeavyKey[] {
    const costly = this.#heaviest(byCost, ({ cost }) => Math.abs(cost))
    return [...new Set([...costly, ...this.#heaviest(byDenials, ({ denied }) => denied)])]
  }

  /** Of those that tie for the last places, it takes the newest, which have had the least time to grow. */
  #heaviest(most: number, weigh: (count: Count) => number): Count[] {
    const counts = [...this.#counts.values()]
    // A typed array sorts many times faster than a list of objects.
    const weights = new Float64Array(counts.map(weigh)).sort()
    const least = weights[counts.length - most] ?? 0
    const above = counts.filter((count) => weigh(count) > least)
    const tied = least > 0 ? counts.filter((count) => weigh(count) === least).slice(above.length - most) : []
    return [...above, ...tied]
  }
}

function weightOf({ cost, denied }: Count): number {
  return Math.abs(cost) + denied
}
