import { platform } from '../../platform.js'
import { SharedWork } from '../../shared-work.js'
import { warn } from '../../warnings.js'
import type { Clock } from '../clock.js'
import type { SharedLedger } from '../store.js'
import type { Alarms } from './alarms.js'
import { Debt } from './debt.js'

const MAX_DEBTS = 100_000
/** A longer key counts as one debt more for each of these. */
const KEY_CHARACTERS = 256
/** Few enough that the store has time for decisions in between. */
const PAYMENTS_AT_ONCE = 256
const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000

/** All that a process owes one store: a debt for each limiter name and key. It pays them in the background. */
export class Debts {
  /** The fallback's clock, by which the debts age. */
  readonly now: Clock
  readonly #onPaid: () => void
  readonly #debts = new Map<string, Debt>()
  readonly #paying = new Map<string, SharedWork<void>>()
  #weight = 0
  /** While it is full: some of the debts that end soonest, the very soonest last. */
  #soonest: { readonly id: string; readonly endsAt: number }[] = []
  #warned = false
  #payer: string | undefined
  #inRound = false
  #round: SharedWork<void> | undefined
  #roundIsStale = false
  #retryMs = FIRST_RETRY_MS
  readonly #alarms: Alarms
  #cancelRetry: (() => void) | undefined

  constructor(alarms: Alarms, clock: Clock, onPaid: () => void) {
    this.#alarms = alarms
    this.now = clock
    this.#onPaid = onPaid
  }

  get size(): number {
    return this.#debts.size
  }

  has({ name }: SharedLedger, key: string): boolean {
    return this.#debts.size > 0 && this.#debts.has(idOf(name, key))
  }

  /** Lets `change` add to the key's debt. */
  add<Result>(ledger: SharedLedger, key: string, change: (debt: Debt, now: number) => Result): Result {
    const id = idOf(ledger.name, key)
    let debt = this.#debts.get(id)
    if (debt === undefined) {
      debt = new Debt(ledger, key)
      this.#debts.set(id, debt)
      this.#weight += weightOf(id)
    } else if (debt.isSealed) {
      debt.next ??= new Debt(ledger, key)
      debt = debt.next
    }
    const result = change(debt, this.now())
    while (this.#weight > MAX_DEBTS) this.#dropSoonest(id)
    // The end of an outage starts a round by itself, but one key's trouble has no end that is noticed.
    if (this.#cancelRetry === undefined && !ledger.outageOf(key)) this.#retryLater()
    return result
  }

  /** Pays what the key owes. Undefined if that is nothing. */
  pay(ledger: SharedLedger, key: string): Promise<void> | undefined {
    return this.has(ledger, key) ? this.#payKey(idOf(ledger.name, key)) : undefined
  }

  forgive({ name }: SharedLedger, key: string): void {
    this.#remove(idOf(name, key))
  }

  /** Starts paying for every key whose node is up. */
  payAll(): void {
    this.#roundIsStale = true
    if (!this.#inRound || this.#round?.lost) this.#round = new SharedWork(this.#payEveryKey())
    // The round may end with the request that began it.
    if (platform.endsWithRequest && this.#debts.size > 0) this.#retryLater()
  }

  /** Forgets them all. Returns how many still counted. */
  clear(): number {
    const now = this.#debts.size > 0 ? this.now() : 0
    const counting = [...this.#debts.values()].filter(({ endsAt }) => endsAt > now)
    this.#cancelRetry?.()
    for (const id of this.#debts.keys()) this.#remove(id)
    return counting.length
  }

  async #payEveryKey(): Promise<void> {
    this.#inRound = true
    let failed = false
    while (this.#roundIsStale) {
      this.#roundIsStale = false
      failed = false
      for (const ids of this.#batches()) {
        const outcomes = await Promise.allSettled(ids.map((id) => this.#payKey(id)))
        failed ||= outcomes.some(({ status }) => status === 'rejected')
      }
    }
    this.#inRound = false
    this.#retryMs = failed ? Math.min(this.#retryMs * 2, LONGEST_RETRY_MS) : FIRST_RETRY_MS
    if (failed && this.#debts.size > 0) this.#retryLater()
  }

  *#batches(): Generator<string[]> {
    const ids: string[] = []
    for (const [id, { ledger, key }] of this.#debts) {
      if (!ledger.outageOf(key) && ids.push(id) === PAYMENTS_AT_ONCE) yield ids.splice(0)
    }
    yield ids
  }

  #retryLater(): void {
    this.#cancelRetry ??= this.#alarms.after(this.#retryMs, () => {
      this.#cancelRetry = undefined
      this.payAll()
    })
  }

  /** `id` must have a debt. */
  #payKey(id: string): Promise<void> {
    const begun = this.#paying.get(id)
    if (begun && !begun.lost) return begun.join(() => (this.#debts.has(id) ? this.#payKey(id) : undefined))
    const paying = new SharedWork(this.#payEachDebt(id))
    this.#paying.set(id, paying)
    return paying.result
  }

  async #payEachDebt(id: string): Promise<void> {
    this.#payer ??= platform.randomUUID().slice(-12)
    try {
      for (let debt = this.#debts.get(id); debt; debt = this.#debts.get(id)) {
        await debt.pay(this.#payer, this.now)
        this.#onPaid()
        if (this.#debts.get(id) !== debt) continue
        if (debt.next) this.#debts.set(id, debt.next)
        else this.#remove(id)
        debt.next = undefined
      }
    } finally {
      this.#paying.delete(id)
    }
  }

  /** Sorting once serves the next tenth of the drops, so a flood costs little for each key. */
  #dropSoonest(newestId: string): void {
    const endOf = (id: string): number | undefined => this.#debts.get(id)?.endsAt
    let soonest = this.#soonest.at(-1)
    while (soonest === undefined || endOf(soonest.id) !== soonest.endsAt) {
      if (soonest) this.#soonest.pop()
      else {
        const all = Array.from(this.#debts, ([id, { endsAt }]) => ({ id, endsAt }))
        this.#soonest = all.sort((one, other) => other.endsAt - one.endsAt).slice(-MAX_DEBTS / 10)
      }
      soonest = this.#soonest.at(-1)
    }
    const newestEnd = endOf(newestId) ?? soonest.endsAt
    const warns = !this.#warned && Math.min(newestEnd, soonest.endsAt) > this.now()
    this.#remove(newestEnd < soonest.endsAt ? newestId : soonest.id)
    if (!warns) return
    this.#warned = true
    warn(
      'SPILLWAY_USAGE_DROPPED',
      `More than ${MAX_DEBTS} keys were used without the store. It will not be told of the usage that ends soonest.`,
    )
  }

  #remove(id: string): void {
    if (this.#debts.delete(id)) this.#weight -= weightOf(id)
    if (this.#debts.size > 0) return
    this.#soonest = []
    this.#warned = false
  }
}

/** A limiter's name has no line break. */
function idOf(limiterName: string, key: string): string {
  return `${limiterName}\n${key}`
}

function weightOf(id: string): number {
  return Math.ceil(id.length / KEY_CHARACTERS)
}
