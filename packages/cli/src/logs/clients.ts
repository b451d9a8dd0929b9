import { createHash } from 'node:crypto'
import { getHeapStatistics } from 'node:v8'
import { Mistake } from '../mistake.js'
import { figure } from '../report/figures.js'
import { clientIn, keyOfAddress } from './addresses.js'
import { LONGEST_KEY, MOST_CLIENTS } from './bounds.js'
import { detached } from './text.js'

const MOST_CACHED_ADDRESSES = 100_000
const DIGEST_LENGTH = 16
/** A key's string and its entries in the tables, beside its characters. */
const BYTES_FOR_A_KEY = 100
/** The rest is for the replay. */
const SHARE_OF_HEAP = 0.4

/** Gives each client a number, from 0. */
export class Clients {
  readonly keys: string[] = []
  readonly #byKey = new Map<string, number>()
  /** Saves parsing. One client can have any number of addresses, so this is emptied when it is full. */
  readonly #byAddress = new Map<string, number>()
  #bytesLeft = SHARE_OF_HEAP * getHeapStatistics().heap_size_limit

  constructor(readonly hops = 1) {}

  /** An address is grouped as `rateLimit` groups it. A host name stands as it is. */
  ofAddress(text: string): number {
    let client = this.#byAddress.get(text)
    if (client !== undefined) return client
    const entry = clientIn(text, this.hops)
    client = this.ofKey(keyOfAddress(entry) ?? entry)
    if (this.#byAddress.size >= MOST_CACHED_ADDRESSES) this.#byAddress.clear()
    if (text.length <= LONGEST_KEY) this.#byAddress.set(detached(text), client)
    return client
  }

  ofKey(text: string): number {
    const key = text.length > LONGEST_KEY ? cut(text) : text
    // The copy differs from the key where the key has half of a surrogate pair, so it is looked up too.
    return this.#byKey.get(key) ?? this.#add(detached(key))
  }

  /** Forgets the clients that only skipped lines named, and numbers the others anew in `clients`. */
  keepOnly(clients: Uint32Array): string[] {
    const numbers = new Uint32Array(this.keys.length)
    for (const client of clients) numbers[client] = 1
    const keys = this.keys.filter((_, client) => numbers[client] === 1)
    if (keys.length === this.keys.length) return keys
    for (let client = 0, next = 0; client < numbers.length; client++)
      if (numbers[client] === 1) numbers[client] = next++
    for (let index = 0; index < clients.length; index++) clients[index] = numbers[clients[index]]
    return keys
  }

  #add(key: string): number {
    const known = this.#byKey.get(key)
    if (known !== undefined) return known
    if (this.keys.length >= MOST_CLIENTS) {
      throw new Mistake(
        `The logs have more than ${figure(MOST_CLIENTS)} clients, the most that one run takes. Give fewer files, or use --path or another --key.`,
      )
    }
    this.#bytesLeft -= BYTES_FOR_A_KEY + key.length * (Buffer.byteLength(key) > key.length ? 2 : 1)
    if (this.#bytesLeft < 0) {
      throw new Mistake(
        `The logs have more clients than fit in memory, which is full at ${figure(this.keys.length)}. Give fewer files, or more memory with NODE_OPTIONS=--max-old-space-size=4096.`,
      )
    }
    this.#byKey.set(key, this.keys.length)
    return this.keys.push(key) - 1
  }
}

/** Ends in a digest of the whole, because long keys such as tokens often differ only at their end. */
function cut(key: string): string {
  const digest = createHash('sha256').update(key).digest('hex').slice(0, DIGEST_LENGTH)
  return `${key.slice(0, LONGEST_KEY - DIGEST_LENGTH - 1)}…${digest}`
}
