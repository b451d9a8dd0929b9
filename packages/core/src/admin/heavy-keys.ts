import { wholeNumber } from '../options/checks.js'
import { platform } from '../platform.js'
import type { Entry, NewEntry, Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { parseEntries } from './entries.js'
import { type HeavyKey, KeyCounts } from './key-counts.js'

const MINUTE_MS = 60_000
/** A minute's report lasts this long from the minute's start, so the reports cover 4.5 to 5.5 minutes. */
const REPORT_MS = 5.5 * MINUTE_MS
const MOST_BY_COST = 200
const MOST_BY_DENIALS = 50
/** The reports are spread over tables that are read in turn. One read of them all would hold the store up. */
const TABLES = Array.from('abcdefgh', (letter) => `top${letter}`)
/** In each table. Together they have room for about 500 processes, with six reports each. */
const MAX_REPORTS = 500

type Row = [key: string, cost: number, denied: number]

/** Each process counts its own minute, and reports the heaviest keys to the store. A reader adds the reports up. */
export class HeavyKeys {
  readonly #store: AdminStore
  readonly #tables: readonly AdminTable[]
  readonly #limiterName: string
  #ownTable: number | undefined
  #counts = new KeyCounts()
  #reportId = ''
  #since = Number.NEGATIVE_INFINITY
  #changed = false
  /** The reports that the store does not have yet, by id. */
  readonly #unsent = new Map<string, { readonly text: string; readonly expiresAt: number }>()

  constructor(store: AdminStore, limiterName: string) {
    this.#store = store
    this.#tables = TABLES.map((kind) => store.table({ kind, limiterName, maxEntries: MAX_REPORTS, whenFull: 'evict' }))
    this.#limiterName = limiterName
  }

  add(key: string, cost: number, denied: number): void {
    const now = this.#store.now()
    if (Math.abs(now - this.#since) >= MINUTE_MS) {
      this.#writeReport(now)
      this.#counts = new KeyCounts()
      this.#reportId = platform.randomUUID()
      this.#since = now
    }
    this.#counts.add(key, cost, denied)
    this.#changed = true
  }

  async send(urgency: Urgency): Promise<void> {
    const now = this.#store.now()
    this.#writeReport(now)
    const reports = [...this.#unsent]
    if (reports.length === 0) return
    const entries = reports.map(
      ([id, { text, expiresAt }]): NewEntry => ({ id, text, lifeMs: Math.ceil(expiresAt - now) }),
    )
    this.#ownTable ??= Math.floor(Math.random() * TABLES.length)
    await this.#tables[this.#ownTable].write(urgency, entries)
    for (const [id, report] of reports) if (this.#unsent.get(id) === report) this.#unsent.delete(id)
  }

  async top(count: number): Promise<HeavyKey[]> {
    const entries: Entry[] = []
    for (const table of this.#tables) entries.push(...((await table.read('caller')).entries ?? []))
    const totals = new Map<string, HeavyKey>()
    const reports = parseEntries(entries, this, `a list of heavy keys for limiter "${this.#limiterName}"`, checkRows)
    for (const [key, cost, denied] of reports.flat()) {
      const total = totals.get(key) ?? { cost: 0, denied: 0 }
      totals.set(key, { key, cost: total.cost + cost, denied: total.denied + denied })
    }
    return Array.from(totals.values(), (total) => ({ ...total, cost: Math.max(0, total.cost) }))
      .filter(({ cost, denied }) => cost + denied > 0)
      .sort((one, other) => other.cost - one.cost || other.denied - one.denied)
      .slice(0, count)
  }

  #writeReport(now: number): void {
    if (this.#changed) {
      const heaviest = this.#counts.heaviest(MOST_BY_COST, MOST_BY_DENIALS)
      const text = JSON.stringify(heaviest.map(({ key, cost, denied }): Row => [key, cost, denied]))
      this.#unsent.set(this.#reportId, { text, expiresAt: this.#since + REPORT_MS })
      this.#changed = false
    }
    for (const [id, { expiresAt }] of this.#unsent) if (expiresAt <= now) this.#unsent.delete(id)
  }
}

function checkRows(rows: Row[]): Row[] {
  return rows.map(([key, cost, denied]) => {
    if (typeof key !== 'string' || !Number.isFinite(cost)) throw new Error('a row has no key or no cost')
    return [key, cost, wholeNumber('denied', denied, 0)]
  })
}
