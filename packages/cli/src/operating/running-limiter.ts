import { type Limiter, type PlanChoice, SpillwayError, type Standing } from '@spillway/core'
import { engineOf, limiterOf, type Rule, type SeenListing } from '@spillway/core/internal'
import { Mistake } from '../mistake.js'
import { shown } from '../terminal/escape.js'
import { warn } from '../terminal/output.js'
import { nameAmong } from './input.js'
import { keyOf, pasteable } from './keys.js'
import { type Answer, type StoreFlags, withStore } from './subcommand.js'

const BASE_PLAN = 'base'
export const NO_LIMITERS =
  'No limiter in this store has "admin: true". Add that option to the service, or check --store and --prefix or --table.'
const MOST_KEYS_SEARCHED = 1000

export interface KeyFlags extends StoreFlags {
  readonly literal?: boolean
}

/** A policy's numbers under one plan. */
export interface PlanRule {
  readonly plan: string
  readonly rule: Rule
}

export function withLimiter(
  typedName: string,
  flags: StoreFlags,
  work: (running: RunningLimiter) => Promise<Answer>,
): Promise<void> {
  return withStore(flags, async (store, listings) => {
    if (listings.length === 0) throw new Mistake(`There is no limiter "${shown(typedName)}". ${NO_LIMITERS}`)
    const names = listings.map(({ name }) => name)
    const listing = listings[names.indexOf(nameAmong('limiter', typedName, names))]
    const limiter = limiterOf(listing, store)
    // Waits until the copy has the overrides.
    await limiter.admin.overrides()
    if (listing.dryRun) warn(`Limiter "${listing.name}" has "dryRun", so it denies nothing.`)
    const answer = await work(new RunningLimiter(listing, limiter))
    const changes = engineOf(limiter).admin?.changes
    await changes?.send('caller').catch(() => warn('The change was made, but the store did not add it to the history.'))
    return answer
  })
}

/** The command's copy of a limiter that runs in a service. It turns what an operator types into that limiter's terms. */
export class RunningLimiter {
  readonly name: string
  readonly limiter: Limiter
  readonly #listing: SeenListing

  constructor(listing: SeenListing, limiter: Limiter) {
    this.name = listing.name
    this.limiter = limiter
    this.#listing = listing
  }

  async key(typed: string, { literal }: KeyFlags): Promise<string> {
    if (literal) return typed
    const key = keyOf(typed, this.#listing.ipv6Subnet)
    if (key === typed || !key.startsWith('ip:')) return key
    // A `key` callback may return the bare address.
    const seen = await this.limiter.admin.top({ count: MOST_KEYS_SEARCHED })
    if (seen.some((heavy) => heavy.key === typed.trim())) {
      warn(`This is about the key ${key}. The service also uses the key ${typed.trim()}: for that one, add --literal.`)
    }
    return key
  }

  show(key: string): string {
    return pasteable(key, this.#listing.ipv6Subnet)
  }

  plan(typed: string): string {
    return nameAmong('plan', typed, [BASE_PLAN, ...Object.keys(this.#listing.plans)])
  }

  /** A name that no plan has stays as it is: it may be that of a customer's own policy. */
  policy(typed: string | undefined): string | undefined {
    const names = this.rulesFor('').map(({ rule }) => rule.name)
    const known = names.some((name) => name.toLowerCase() === typed?.trim().toLowerCase())
    return typed !== undefined && known ? nameAmong('policy', typed, names) : typed?.trim()
  }

  /** Every plan's policies, as the overrides in force leave them for this key. */
  rulesFor(key: string): PlanRule[] {
    const engine = engineOf(this.limiter)
    return engine.plans.all.flatMap((plan) =>
      engine.planFor(key, plan).rules.map((rule) => ({ plan: plan.label, rule })),
    )
  }

  /** The limiter takes `'base'`, like any name that is not in `plans`, for its base policies. */
  async peek(key: string, plan: PlanChoice = BASE_PLAN): Promise<Standing> {
    const standing = await this.limiter.peek(key, { plan })
    if (standing.degraded) throw new SpillwayError('SPILLWAY_STORE_DOWN', "it did not give the key's usage")
    return standing
  }

  /** The units that the key has been granted in the rule's window. */
  async granted(key: string, rule: Rule): Promise<number> {
    const { degraded, ruleResults } = await engineOf(this.limiter).ledger.peek(key, [rule], 0)
    if (degraded) throw new SpillwayError('SPILLWAY_STORE_DOWN', "it did not give the key's usage")
    return Number(ruleResults[0].detail ?? 0)
  }
}
