import { type Answer, rememberedReceipt } from '../../accounting/remember.js'
import type { StoreResult } from '../../accounting/result.js'
import type { Rule } from '../../policies/policy.js'
import type { Reservation } from '../reservation.js'
import { type Charge, type LocalLedger, openLedger, type SharedLedger } from '../store.js'
import type { Debt, Lump, OwedSlot } from './debt.js'
import type { Debts } from './debts.js'
import { Unconfirmed } from './unconfirmed.js'

/** Where a call that was admitted here stands in its key's debt. */
export interface Owed {
  readonly debt: Debt
  /** One for each rule. */
  readonly lumps: readonly (Lump | undefined)[]
  readonly slot: OwedSlot | undefined
}

/**
 * The inside of `onStoreError: 'local'`. It follows what the store answers, decides from that while the store is out of
 * reach, and writes what it admitted into the key's debt.
 */
export class StandIn {
  readonly unconfirmed: Unconfirmed = new Unconfirmed()
  readonly #shared: SharedLedger
  readonly #local: LocalLedger
  readonly #debts: Debts
  /** The slots that could not be renewed in the store, and so are owed to it again. */
  readonly #unrenewed = new WeakMap<Reservation, Pick<Owed, 'debt' | 'slot'>>()

  constructor(shared: SharedLedger) {
    this.#shared = shared
    this.#local = shared.state.fallback[openLedger](shared.name) as LocalLedger
    this.#debts = shared.state.debts
  }

  /** The fallback's ledger, once it has followed every change to the key. */
  ledgerFor(key: string): LocalLedger {
    this.unconfirmed.apply(key)
    return this.#local
  }

  /** `serial` is that of `unconfirmed` when the call was sent. */
  hear(key: string, answer: Answer, serial: number): void {
    this.unconfirmed.apply(key, serial)
    // An answer that overtook a debt would wipe out what this process has admitted.
    if (!this.#debts.has(this.#shared, key)) this.#local.remember(key, answer)
  }

  peek(key: string, rules: readonly Rule[], cost: number): StoreResult {
    return copyOf(this.ledgerFor(key).peek(key, rules, cost), rules, undefined)
  }

  /** Unless it `owes`, the store will not hear of the call. */
  consume(key: string, rules: readonly Rule[], cost: number, slotId: string, owes: boolean): StoreResult {
    const mayEarnBlock = owes && rules.some(({ blockFor }) => blockFor > 0) && !this.#isBlocked(key)
    const result = this.ledgerFor(key).consume(key, rules, cost, slotId)
    if (mayEarnBlock && result.blockedMs > 0) {
      const earners = rules.filter(({ blockFor }, index) => blockFor > 0 && result.ruleResults[index].waitMs > 0)
      this.#debts.add(this.#shared, key, (debt, now) => debt.lockOut(earners, now))
    }
    const isOwed = owes && result.allowed && cost > 0 && rules.length > 0
    return copyOf(result, rules, isOwed ? this.#owe(key, rules, cost, slotId, result) : undefined)
  }

  /** Follows a settlement of a charge that the store knows of. */
  follow({ key, rules, cost: charged, receipts }: Charge, cost: number, sent: Promise<void>): void {
    const remembered = { key, rules, cost: charged, receipts: receipts.map(rememberedReceipt) }
    this.unconfirmed.add(key, sent, () => this.#local.settle(remembered, cost))
  }

  /** Charges more for a call while the store is down. */
  chargeMore(charge: Charge, cost: number): void {
    const { key, rules } = charge
    this.ledgerFor(key).settle(charge, cost)
    this.#owe(key, rules, cost - charge.cost, '', this.#local.peek(key, rules, 0))
  }

  /**
   * Refunds a call that was admitted here. Once its debt has gone to the store, so must the refund: `send` then gets
   * the charge in the store's terms.
   */
  refund(charge: Charge, cost: number, send: (charge: Charge) => Promise<void>): Promise<void> | undefined {
    const { key, rules, cost: charged, owed } = charge
    if (!owed?.debt.isPaid) this.ledgerFor(key).settle(charge, cost)
    if (owed === undefined) return undefined
    const { debt, lumps } = owed
    const asPaid = (): Charge => {
      const now = this.#debts.now()
      return { key, rules, cost: charged, receipts: lumps.map((lump) => debt.receiptOf(lump, now)) }
    }
    if (debt.isPaid) {
      const paid = asPaid()
      const sent = send(paid)
      this.unconfirmed.add(key, sent, () => {
        // The fallback keeps its own generation until it hears an answer, and then has the store's.
        const { ruleResults } = this.#local.peek(key, rules, 0)
        const receipts = charge.receipts.map((own, index) =>
          own.generation === ruleResults[index].generation ? own : rememberedReceipt(paid.receipts[index]),
        )
        this.#local.settle({ ...paid, receipts }, cost)
      })
      return sent
    }
    if (debt.isSealed) debt.whenPaid(() => send(asPaid()))
    else {
      const { ruleResults } = this.#local.peek(key, rules, 0)
      for (const [index, lump] of lumps.entries()) {
        if (lump?.rule.algorithm.refund)
          debt.refund(lump, charged - cost, ruleResults[index].resetMs, this.#debts.now())
      }
    }
    return undefined
  }

  /** Answers false if the slot is gone here. */
  renew(reservation: Reservation, rule: Rule): boolean {
    const slot = this.owedSlotOf(reservation)?.slot
    if (slot) slot.lapsesAt = this.#debts.now() + rule.lease
    return this.#local.renew(reservation, rule)
  }

  /** The store's lease may lapse before it is back, so it is handed the slot again then. */
  noteUnrenewed(reservation: Reservation, rule: Rule): void {
    const { key, slotId, cost, lease } = reservation
    if (lease === undefined || this.owedSlotOf(reservation)?.debt.isPaid === false) return
    const owed = this.#debts.add(this.#shared, key, (debt, now) => ({ debt, slot: debt.hold(slotId, rule, cost, now) }))
    this.#unrenewed.set(reservation, owed)
  }

  owedSlotOf(reservation: Reservation): Pick<Owed, 'debt' | 'slot'> | undefined {
    return this.#unrenewed.get(reservation) ?? reservation.owed
  }

  release(reservation: Reservation, rule: Rule, sent: Promise<void> | undefined): void {
    const owed = this.owedSlotOf(reservation)
    if (owed?.slot) owed.debt.release(owed.slot)
    const release = (): unknown => this.#local.release(reservation, rule)
    if (sent) this.unconfirmed.add(reservation.key, sent, release)
    else release()
  }

  #isBlocked(key: string): boolean {
    return this.#local.peek(key, [], 0).blockedMs > 0
  }

  #owe(key: string, rules: readonly Rule[], cost: number, slotId: string, { ruleResults }: StoreResult): Owed {
    const slotRule = slotId === '' ? undefined : rules.find(({ algorithm }) => algorithm.takesSlots)
    return this.#debts.add(this.#shared, key, (debt, now) => ({
      debt,
      lumps: rules.map((rule, index) =>
        rule.algorithm.chargeLate ? debt.charge(rule, cost, ruleResults[index].resetMs, now) : undefined,
      ),
      slot: slotRule && debt.hold(slotId, slotRule, cost, now),
    }))
  }
}

/** The memory ledger reuses its result, and this one may be read later. */
function copyOf(
  { ruleResults, allowed, blockedMs }: StoreResult,
  rules: readonly Rule[],
  owed: Owed | undefined,
): StoreResult & { owed: Owed | undefined } {
  return { ruleResults: rules.map((_, index) => ({ ...ruleResults[index] })), allowed, blockedMs, degraded: true, owed }
}
