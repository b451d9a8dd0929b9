import type { Payment, PaymentReceipt } from '../../accounting/payment.js'
import type { Receipt } from '../../algorithms/algorithm.js'
import type { Rule } from '../../policies/policy.js'
import type { Clock } from '../clock.js'
import type { SharedLedger } from '../store.js'

/** Charges whose ends differ by less than this share of their life are kept as one. */
const LUMP_SHARE = 1 / 32
/** A payment whose reply was lost counts twice if the store then stays out of reach for longer than this. */
const LONGEST_MARKER_MS = 15 * 60_000
const NO_RECEIPT: Receipt = { generation: -1, time: 0, used: 0 }
const NO_LIMIT = { limit: 2 ** 50, capacity: 2 ** 50, blockFor: 0, lockouts: undefined }

/** Units of one usage that stop counting at about the same time. The times are this process's. */
export interface Lump {
  rule: Rule
  units: number
  chargedAt: number
  endsAt: number
  readonly firstEnd: number
}

/** A slot that was taken without the store. */
export interface OwedSlot {
  readonly id: string
  readonly rule: Rule
  readonly cost: number
  lapsesAt: number
  /** Whether the store may have it. */
  sent: boolean
}

interface Sealed {
  readonly serial: number
  readonly at: number
  readonly usages: readonly (readonly Lump[])[]
}

let lastSerial = 0

/** What one key has used and earned that its store has not heard of. The first try to pay it seals it against change. */
export class Debt {
  readonly ledger: SharedLedger
  readonly key: string
  /** What the key has run up since this one was sealed. */
  next: Debt | undefined
  #lumps: Lump[] = []
  #slots: Set<OwedSlot> | undefined
  #lockouts: { earners: readonly Rule[]; readonly times: number[] } | undefined
  #sealed: Sealed | undefined
  #receipt: PaymentReceipt | undefined
  #whenPaid: (() => void)[] | undefined

  constructor(ledger: SharedLedger, key: string) {
    this.ledger = ledger
    this.key = key
  }

  get isSealed(): boolean {
    return this.#sealed !== undefined
  }

  get isPaid(): boolean {
    return this.#receipt !== undefined
  }

  /** When nothing of it counts any more. */
  get endsAt(): number {
    let end = Math.max(this.next?.endsAt ?? 0, this.#lockoutsEndAt())
    for (const { units, endsAt } of this.#lumps) if (units > 0) end = Math.max(end, endsAt)
    for (const { lapsesAt } of this.#slots ?? []) end = Math.max(end, lapsesAt)
    return end
  }

  /** `lifeMs` is how long the units count. */
  charge(rule: Rule, units: number, lifeMs: number, now: number): Lump {
    const endsAt = now + lifeMs
    const last = this.#lumps.findLast((lump) => lump.rule.usageId === rule.usageId)
    if (last && last.endsAt > now && Math.abs(endsAt - last.firstEnd) <= lifeMs * LUMP_SHARE) {
      return Object.assign(last, { rule, units: last.units + units, chargedAt: now, endsAt })
    }
    const lump = { rule, units, chargedAt: now, endsAt, firstEnd: endsAt }
    this.#lumps = this.#lumps.filter((other) => other.endsAt > now && other.units > 0).concat(lump)
    return lump
  }

  /** `lifeMs` is how long the usage counts after that, which in a bucket is less than before. 0 may mean unknown. */
  refund(refunded: Lump, units: number, lifeMs: number, now: number): void {
    refunded.units -= units
    for (const lump of lifeMs > 0 ? this.#lumps : []) {
      if (lump.rule.usageId === refunded.rule.usageId) lump.endsAt = Math.min(lump.endsAt, now + lifeMs)
    }
  }

  hold(id: string, rule: Rule, cost: number, now: number): OwedSlot {
    const slot = { id, rule, cost, lapsesAt: now + rule.lease, sent: false }
    this.#slots = (this.#slots ?? new Set<OwedSlot>()).add(slot)
    return slot
  }

  release(slot: OwedSlot): void {
    this.#slots?.delete(slot)
  }

  lockOut(earners: readonly Rule[], now: number): void {
    const times = [...(this.#lockouts?.times ?? []), now]
    // Past the end of its list, a further lockout changes no length.
    const most = Math.max(...earners.map(({ lockouts }) => lockouts?.lengths.length ?? 1))
    this.#lockouts = { earners, times: times.slice(-most) }
  }

  whenPaid(action: () => void): void {
    this.#whenPaid ??= []
    this.#whenPaid.push(action)
  }

  /** Once the debt is paid: the store's receipt for a lump, which matches nothing if the lump no longer counts. */
  receiptOf(lump: Lump | undefined, now: number): Receipt {
    const { at, usages } = this.#sealed as Sealed
    const index = lump && lump.endsAt > now ? usages.findIndex((lumps) => lumps.includes(lump)) : -1
    if (lump === undefined || index < 0) return NO_RECEIPT
    const [generation, time] = (this.#receipt as PaymentReceipt).slice(index * 2)
    // Only a bucket reads `used`: the level that drains by the lump's end.
    return { generation, time: time - (at - lump.chargedAt), used: (lump.endsAt - lump.chargedAt) * lump.rule.limit }
  }

  /** It is safe to try again after a rejection. */
  async pay(payer: string, clock: Clock): Promise<void> {
    const now = clock()
    this.#sealed ??= this.#seal(now)
    const payment = this.#paymentAt(now, payer, this.#sealed)
    const isEmpty = payment.lockoutsAgoMs.length === 0 && payment.usages.every(({ charges }) => charges.length === 0)
    const slots = [...(this.#slots ?? [])].filter(({ lapsesAt }) => lapsesAt > now)
    // The slots go first, since a lockout would refuse them.
    const handedOver = slots.map((slot) => this.#handOver(slot))
    const [receipt] = await Promise.all([isEmpty ? [] : this.ledger.pay(this.key, payment), ...handedOver])
    this.#receipt = receipt
    for (const action of this.#whenPaid?.splice(0) ?? []) action()
  }

  async #handOver(slot: OwedSlot): Promise<void> {
    slot.sent = true
    await this.ledger.consume(this.key, [{ ...slot.rule, ...NO_LIMIT }], slot.cost, slot.id)
    this.release(slot)
  }

  #seal(now: number): Sealed {
    const byUsage = new Map<string, Lump[]>()
    for (const lump of this.#lumps.sort((one, other) => one.chargedAt - other.chargedAt)) {
      if (lump.units <= 0 || lump.endsAt <= now) continue
      // The clock may have stepped back.
      lump.chargedAt = Math.min(lump.chargedAt, now)
      byUsage.set(lump.rule.usageId, [...(byUsage.get(lump.rule.usageId) ?? []), lump])
    }
    return { serial: ++lastSerial, at: now, usages: [...byUsage.values()] }
  }

  #paymentAt(time: number, payer: string, { serial, at, usages }: Sealed): Payment {
    const now = Math.max(time, at)
    const lockouts = this.#lockoutsEndAt() > now ? this.#lockouts : undefined
    return {
      payer,
      serial,
      ageMs: now - at,
      markerMs: Math.max(1, Math.min(this.endsAt - now, LONGEST_MARKER_MS)),
      usages: usages.map((lumps) => ({
        rule: lumps[lumps.length - 1].rule,
        charges: lumps
          .filter(({ endsAt }) => endsAt > now)
          .map(({ units, chargedAt, endsAt }) => ({ units, agoMs: now - chargedAt, lifeMs: endsAt - now })),
      })),
      earners: lockouts?.earners ?? [],
      lockoutsAgoMs: lockouts?.times.map((startedAt) => Math.max(0, now - startedAt)) ?? [],
    }
  }

  /** Only the store knows how far along its list the key is, so this takes the longest length. */
  #lockoutsEndAt(): number {
    if (this.#lockouts === undefined) return 0
    const { earners, times } = this.#lockouts
    const lives = earners.map(({ blockFor, lockouts }) =>
      lockouts ? Math.max(...lockouts.lengths) + lockouts.forgetAfter : blockFor,
    )
    return times[times.length - 1] + Math.max(...lives)
  }
}
