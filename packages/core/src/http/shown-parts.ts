import { isCounted } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import { Combination } from '../limiter/parts/combined-decision.js'
import type { PartCall } from '../limiter/parts/part.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { ShownHeaders, Styles } from './headers.js'
import type { PartHeaders } from './openai-headers.js'

/** A part's call, with the decision on it. */
export interface DecidedPart extends PartCall {
  readonly headers: PartHeaders | undefined
  readonly isHidden: boolean
  readonly decision: Decision
}

/** Whether clients are told of a part: not if it is skipped or in a dry run, or if an outage left it uncounted. */
export function isShown({ key, engine, decision }: DecidedPart): boolean {
  return key !== undefined && !engine.dryRun && isCounted(decision)
}

export function combine(parts: readonly DecidedPart[]): Combination {
  return new Combination(
    parts,
    parts.map(({ decision }) => decision),
  )
}

/** The rules of some parts, under their names in the whole. Equal choices of plans give one list, whose text is cached. */
export class NamedRules {
  readonly rules: readonly Rule[]
  readonly #longer = new Map<string, WeakMap<RuleSet, NamedRules>>()

  constructor(rules: readonly Rule[] = []) {
    this.rules = rules
  }

  with({ name, plan }: PartCall): NamedRules {
    let longer = this.#longer.get(name)?.get(plan)
    if (longer === undefined) {
      const named = plan.rules.map((rule) => ({ ...rule, name: plan.rules.length > 1 ? `${name}.${rule.name}` : name }))
      longer = new NamedRules([...this.rules, ...named])
      this.#longer.set(name, (this.#longer.get(name) ?? new WeakMap()).set(plan, longer))
    }
    return longer
  }
}

/** What the headers say of `parts`, each of which has a policy. `tightest` is their combination. */
export function headersOf(
  parts: readonly DecidedPart[],
  tightest: Decision,
  styles: Styles,
  names: NamedRules,
): ShownHeaders {
  return {
    styles,
    rules: parts.reduce((rules, part) => rules.with(part), names).rules,
    decisions: parts.map(({ decision }) => decision),
    tightest,
    parts: parts.flatMap(({ headers, decision }) => (headers ? [{ headers, decision }] : [])),
  }
}
