import type { Records } from '../../accounting/records.js'
import type { Usage } from '../../accounting/usage.js'
import type { Rule } from '../../policies/policy.js'
import { CallError } from '../outage/amends.js'
import type { ChangedRow, StoredRow } from './row-database.js'

/** The version of what a row holds. docs/formats.md describes it. */
export const FORMAT = 1

/** One usage, as the row's JSON holds it. `limit` and `capacity` are the terms that it ages by. */
type Stored = [
  usageId: string,
  generation: number,
  at: number,
  lifeMs: number,
  limit: number,
  capacity: number,
  time: number,
  used: number,
  detail?: unknown,
]

/** About 3,000 years, which keeps every end within JSON's numbers and a database's times. */
const LONGEST_LIFE_MS = 1e14

/** Drawn many at a time, since each draw takes microseconds. */
const randomWords = new Uint32Array(256)
let wordsLeft = 0

/** 47 bits. Unique among processes, where a counter is not. */
function randomId(): number {
  if (wordsLeft === 0) wordsLeft = crypto.getRandomValues(randomWords).length
  return randomWords[--wordsLeft] * 2 ** 15 + (randomWords[--wordsLeft] >>> 17)
}

/** One key's records, from when its row is read until it is written back. */
export class Row implements Records {
  readonly key: string
  /** Each write adds one. A new row starts at random, so that it is never taken for one that was deleted. */
  readonly revision: number
  changed = false
  readonly #records = new Map<string, Stored>()
  /** The records whose detail is no longer in its JSON form. */
  readonly #revived = new Set<string>()

  constructor(key: string, revision = randomId(), json = '[]') {
    this.key = key
    this.revision = revision
    for (const record of JSON.parse(json) as Stored[]) {
      for (let field = 1; field < 8; field++)
        if (!Number.isFinite(record[field])) throw new Error('a number is missing')
      this.#records.set(record[0], record)
    }
  }

  has({ usageId }: Rule): boolean {
    return this.#records.has(usageId)
  }

  load(usage: Usage, rule: Rule): boolean {
    const record = this.#records.get(rule.usageId)
    if (record === undefined) return false
    if (rule.algorithm.fromJSON && !this.#revived.has(rule.usageId)) {
      record[8] = rule.algorithm.fromJSON(record[8])
      this.#revived.add(rule.usageId)
    }
    const [, generation, at, , limit, capacity, time, used, detail] = record
    usage.rule = limit === rule.limit && capacity === rule.capacity ? rule : { ...rule, limit, capacity }
    usage.generation = generation
    usage.at = at
    usage.time = time
    usage.used = used
    usage.detail = detail
    return true
  }

  save(usage: Usage): void {
    const { rule, at, time, used, detail } = usage
    const { usageId, algorithm, limit, capacity } = rule
    if (usage.generation !== this.#records.get(usageId)?.[1]) usage.generation = randomId()
    const lifeMs = Math.min(algorithm.lifeMs(usage, rule), LONGEST_LIFE_MS)
    const record: Stored = [usageId, usage.generation, at, lifeMs, limit, capacity, time, used]
    if (detail !== undefined) record.push(detail)
    if (algorithm.fromJSON) this.#revived.add(usageId)
    this.#records.set(usageId, record)
    this.changed = true
  }

  remove({ usageId }: Rule): void {
    if (this.#records.delete(usageId)) this.changed = true
  }

  /** The records that still count at `now`, and for how long the last will. `keepEnded` is for a clock that may go back. */
  contents(now: number, keepEnded: boolean): { records: string; lifeMs: number } {
    const live: Stored[] = []
    let end = now
    for (const record of this.#records.values()) {
      const [, , at, lifeMs] = record
      if (lifeMs <= 0 || (at + lifeMs <= now && !keepEnded)) continue
      live.push(record)
      end = Math.max(end, at + lifeMs)
    }
    return { records: JSON.stringify(live), lifeMs: end - now }
  }
}

export function rowFrom({ key, format, revision, records }: StoredRow): Row | CallError {
  if (format !== FORMAT) return new CallError(`the row "${key}" has format ${format}: upgrade Spillway`)
  try {
    return new Row(key, revision, records)
  } catch (cause) {
    return damaged(key, cause)
  }
}

/** A changed row, once it has been written. */
export function storedRow({ key, revision, records }: ChangedRow): StoredRow {
  return { key, format: FORMAT, revision, records, bytes: records.length }
}

export function damaged(key: string, cause: unknown): CallError {
  return new CallError(`the row "${key}" is damaged: delete it`, { cause })
}
