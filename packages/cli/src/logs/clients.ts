import { createHash } from 'node:crypto'
import { stripVTControlCharacters } from 'node:util'
import { addressKey } from '@spillway/core'
import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { LONGEST_KEY, MOST_CLIENTS } from './bounds.js'
import { detached } from './text.js'

const MOST_CACHED_ADDRESSES = 100_000
const DIGEST_LENGTH = 16
/** Spares host names the cost of an exception. */
const MAY_BE_ADDRESS = /:|^[\d.]+$/

/** Gives each client a number, from 0. */
export class Clients {
  readonly keys: string[] = []
  readonly #byKey = new Map<string, number>()
  /** Saves parsing. One client can have any number of addresses, so this is emptied when it is full. */
  readonly #byAddress = new Map<string, number>()

  /** An address is grouped as `rateLimit` groups it. Of a list, the last entry counts. A host name stands as it is. */
  ofAddress(text: string): number {
    let client = this.#byAddress.get(text)
    if (client !== undefined) return client
    client = this.ofKey(keyOfAddress(text.slice(text.lastIndexOf(',') + 1).trim() || text))
    if (this.#byAddress.size >= MOST_CACHED_ADDRESSES) this.#byAddress.clear()
    if (text.length <= LONGEST_KEY) this.#byAddress.set(detached(text), client)
    return client
  }

  ofKey(text: string): number {
    const key = text.length > LONGEST_KEY ? cut(text) : text
    // The copy differs from the key where the key has half of a surrogate pair, so it is looked up too.
    return this.#byKey.get(key) ?? this.#add(detached(key))
  }

  #add(key: string): number {
    const known = this.#byKey.get(key)
    if (known !== undefined) return known
    if (this.keys.length >= MOST_CLIENTS) {
      throw new Mistake(
        `The logs have more than ${figure(MOST_CLIENTS)} clients, the most that one run takes. Give fewer files, or use --path or another --key.`,
      )
    }
    this.#byKey.set(key, this.keys.length)
    return this.keys.push(key) - 1
  }
}

function keyOfAddress(text: string): string {
  if (text.length > LONGEST_KEY) return text
  // Colour codes and padding come with logs that were copied from a terminal or exported.
  const address = /\p{C}/u.test(text) ? stripVTControlCharacters(text).replace(/\p{C}/gu, '') : text
  if (!MAY_BE_ADDRESS.test(address)) return text
  try {
    return addressKey(address)
  } catch {
    return text
  }
}

/** Ends in a digest of the whole, because long keys such as tokens often differ only at their end. */
function cut(key: string): string {
  const digest = createHash('sha256').update(key).digest('hex').slice(0, DIGEST_LENGTH)
  return `${key.slice(0, LONGEST_KEY - DIGEST_LENGTH - 1)}…${digest}`
}
