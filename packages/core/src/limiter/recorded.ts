import type { StoreResult } from '../accounting/result.js'
import type { ChangedState, NewChange } from '../admin/change.js'
import { type Awaitable, andThen } from '../awaitable.js'
import { isSigned } from '../options/change-options.js'
import type { Rule } from '../policies/policy.js'
import type { Engine } from './engine.js'

type Order = Omit<NewChange, 'key' | 'was' | 'now'> & { readonly key: string }

/** Carries out an order. If it belongs in the history, it also reads the key's usage under `rules` before and after. */
export function recorded(
  { admin, failover, ledger }: Engine,
  order: Order,
  rules: readonly Rule[],
  carryOut: () => Awaitable<void>,
): Awaitable<void> {
  if (admin === undefined || (order.action !== 'grant' && !isSigned(order))) return carryOut()
  const read = (): Awaitable<ChangedState | null> =>
    andThen((failover ?? ledger).peek(order.key, rules, 0), (result) =>
      result.degraded ? null : stateOf(order, rules, result),
    )
  return andThen(read(), (was) =>
    andThen(andThen(carryOut(), read), (now) => admin.changes.record({ ...order, was, now })),
  )
}

function stateOf({ action }: Order, rules: readonly Rule[], { ruleResults, blockedMs }: StoreResult): ChangedState {
  if (action === 'grant') {
    const [{ detail = 0, remaining }] = ruleResults
    return { policy: rules[0].name, granted: Number(detail), remaining }
  }
  if (action !== 'reset') return { blockedMs }
  return { blockedMs, used: Object.fromEntries(rules.map(({ name }, index) => [name, ruleResults[index].usedUnits])) }
}
