import type { LateCharge } from '../algorithms/algorithm.js'
import { countdown } from '../algorithms/countdown.js'
import { BLOCK_RULE, type Rule } from '../policies/policy.js'
import { Accountant } from './accountant.js'
import type { Records } from './records.js'
import { Usage } from './usage.js'

/** What one key used and earned while its store was out of reach. */
export interface Payment {
  /** Names the process that pays. It has one payment for a key under way at a time. */
  readonly payer: string
  /** The same for each try, and above 0. */
  readonly serial: number
  /** The time since the first try. */
  readonly ageMs: number
  /** How long the store must know a further try for what it is. */
  readonly markerMs: number
  /** Each usage's charges, the oldest first. */
  readonly usages: readonly { readonly rule: Rule; readonly charges: readonly LateCharge[] }[]
  /** The rules that earned the lockouts, and how long ago each began, the oldest first. */
  readonly earners: readonly Rule[]
  readonly lockoutsAgoMs: readonly number[]
}

/** For each of a payment's usages, its generation and then its own clock at the payment's first try. */
export type PaymentReceipt = readonly number[]

/**
 * Takes a payment, once: a marker among the key's records has the payer's latest serial and its receipt. Its twin is
 * lua/modules/payment.lua.
 */
export function takePayment(records: Records, payment: Payment, now: number): PaymentReceipt {
  const markerRule: Rule = { ...BLOCK_RULE, algorithm: countdown, usageId: `once:${payment.payer}` }
  const marker = new Usage()
  if (records.load(marker, markerRule) && marker.used === payment.serial) return marker.detail as PaymentReceipt

  const accountant = new Accountant(records)
  const receipt = payment.usages.flatMap(({ rule, charges }) => {
    const { generation, time } = accountant.chargeLate(rule, charges, now)
    return [generation, time - payment.ageMs]
  })
  for (const agoMs of payment.lockoutsAgoMs) accountant.lockOut(payment.earners, agoMs, now)

  marker.begin(markerRule, now)
  marker.used = payment.serial
  marker.time = -payment.markerMs
  marker.detail = receipt
  records.save(marker)
  return receipt
}
