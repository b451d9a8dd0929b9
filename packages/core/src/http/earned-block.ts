import { type Awaitable, andThen } from '../awaitable.js'
import { admittedUnitsOf, reservationOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { Engine } from '../limiter/engine.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import { talliesOf } from '../policies/tallies.js'
import type { Reservation } from '../stores/reservation.js'

/**
 * Decides whether a response that counts starts a block: it does if too little would be left for another like it, even
 * if every running request were refunded. Of several that end together, the last to reach the store sees them all.
 *
 * With a limit of 5, say that 2 failures have ended and 3 requests are running. `remaining` is 0 and `admitted` is 5,
 * so the block starts when `counted` reaches 0 + 5. Usage from elsewhere, such as `limiter.consume`, is in neither
 * tally. It lowers `remaining` alone, and so counts like failures.
 */
export class EarnedBlock {
  readonly #engine: Engine
  readonly #plan: RuleSet
  readonly #decision: Decision
  readonly #reservation: Reservation
  readonly #anotherCost: number
  /** The `counted` tallies as the request began. By its end they may have aged, or the store may be down. */
  readonly #countedAtStart: Awaitable<readonly number[]> | undefined

  /** Made as the request is admitted. `plan` has its blocks, and the key's overrides. */
  constructor(engine: Engine, plan: RuleSet, decision: Decision, reservation: Reservation) {
    this.#engine = engine
    this.#plan = plan
    this.#decision = decision
    this.#reservation = reservation
    this.#anotherCost = Math.max(reservation.cost, 1)
    const { rules } = plan.counted
    // With no other request admitted, none has counted.
    if (admittedUnitsOf(decision).every((units) => units <= reservation.cost)) return
    this.#countedAtStart = andThen(engine.ledger.peek(reservation.key, rules, 0), ({ ruleResults }) =>
      rules.map((_, index) => ruleResults[index].usedUnits),
    )
  }

  /** The response has ended, and counts for `cost`. */
  async count(cost: number): Promise<void> {
    const atStart = (await this.#countedAtStart) ?? []
    const counting = this.#charge(cost)
    // What is known already blocks without waiting for the store, and so before the client's next try.
    const earners = this.#earners((tally) => (atStart[tally] ?? 0) + cost)
    await this.#penalize(earners)
    const atEnd = await counting
    const further = this.#earners((tally) => Math.max(atEnd[tally], (atStart[tally] ?? 0) + cost))
    if (further.length > earners.length) await this.#penalize(further)
  }

  /** Adds `cost` to the `counted` tallies, and answers with their sums. */
  #charge(cost: number): Awaitable<readonly number[]> {
    const { key } = this.#reservation
    const { counted } = this.#plan
    if (counted.rules.length === 0) return []
    return andThen(this.#engine.ledger.consume(key, counted.rules, cost, ''), (result) => {
      const sums = counted.rules.map((_, index) => result.ruleResults[index].usedUnits + (result.allowed ? 0 : cost))
      if (result.allowed) return sums
      // A blocked key admits no call, but can still be charged by settling.
      const free = reservationOf(this.#engine.decisionFrom(key, counted, 0, '', result))
      return andThen(free?.settle(cost, true), () => sums)
    })
  }

  /** The rules that ask for a block, given the sum of each `counted` tally. */
  #earners(countedUnits: (tally: number) => number): Rule[] {
    const admittedUnits = admittedUnitsOf(this.#decision)
    const tallies = this.#plan.counted.rules
    return this.#plan.rules.filter((rule, index) => {
      if (rule.blockFor === 0) return false
      const tally = tallies.indexOf(talliesOf(rule).counted)
      const running = tally < 0 ? 0 : admittedUnits[tally] - countedUnits(tally)
      return this.#decision.policies[index].remaining + running < this.#anotherCost
    })
  }

  #penalize(earners: readonly Rule[]): Awaitable<void> {
    return earners.length > 0 ? this.#engine.penalize(this.#reservation.key, this.#plan, earners) : undefined
  }
}
