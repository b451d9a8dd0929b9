import { type Rule, warnOnce } from '@spillway/core/internal'
import type { Call } from './calls.js'
import type { Reply } from './replies.js'

/** To lose a shorter window's usage costs little, and a cache's Redis is a fair place for it. */
const LONG_WINDOW_MS = 3_600_000

/** Warns once if a node may evict keys, as soon as it is given one that has to last. */
export class EvictionCheck {
  /** While it is true, each batch asks. */
  isUnknown = true
  readonly #store: object
  /** The node's `maxmemory-policy`, if it evicts and the warning is yet to be given. */
  #policy: string | undefined

  /** The checks of one `store` give one warning between them. */
  constructor(store: object) {
    this.#store = store
  }

  /** Takes the answer of `eviction` in lua/modules/server.lua. `maxmemory` is left aside, since a host may hide it or set it later. */
  learn(reply: Reply | string): void {
    const policy = typeof reply === 'string' ? '' : String(reply[0])
    this.isUnknown = false
    if (policy !== '' && policy !== 'noeviction') this.#policy = policy
  }

  warnOf(calls: readonly Call[]): void {
    if (this.#policy === undefined || !calls.some(hasToLast)) return
    warnOnce(
      this.#store,
      'SPILLWAY_STORE_EVICTS',
      `Redis's "maxmemory-policy" is ${this.#policy}, so quotas, blocks and grants can vanish when its memory is full. ` +
        'Set it to noeviction, or give the store a Redis of its own.',
    )
    this.#policy = undefined
  }
}

function hasToLast({ operation, rules, others }: Call): boolean {
  return operation === 'block' || operation === 'grant' || rules.some(isLasting) || others?.some(hasToLast) === true
}

function isLasting({ window, blockFor }: Rule): boolean {
  return window >= LONG_WINDOW_MS || blockFor > 0
}
