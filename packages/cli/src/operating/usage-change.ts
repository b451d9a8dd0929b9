import type { Standing } from '@spillway/core'
import { figure } from '../report/figures.js'
import { cut, shown } from '../terminal/escape.js'
import { aligned } from '../terminal/table.js'
import type { KeyPlan } from './key-plan.js'
import type { RunningLimiter } from './running-limiter.js'
import { type Answer, changing } from './subcommand.js'
import { verdictText } from './wording.js'

/** Makes a change to one key, and tells where the key stood before it and stands now. */
export async function changeUsage(
  running: RunningLimiter,
  { key, plan }: { key: string; plan: KeyPlan },
  headline: string,
  change: () => Promise<void>,
): Promise<Answer> {
  const was = await running.peek(key, plan.choice)
  const now = await changing(change, () => running.peek(key, plan.choice))
  const usage = ({ policies }: Standing, index: number): string =>
    `${figure(policies[index].used)} used, ${figure(policies[index].remaining)} remaining`
  const lines = [
    [`plan ${shown(plan.label)}`, 'was', 'now'],
    ['next call', verdictText(was), verdictText(now)],
    ...now.policies.map(({ name }, index) => [`policy ${name}`, usage(was, index), usage(now, index)]),
  ]
  return {
    json: { limiter: running.name, key: cut(key), plan: plan.label, was: standingJson(was), now: standingJson(now) },
    paragraphs: [headline, aligned(lines, 3), ...plan.caveats],
  }
}

/** Without the fields that describe the command's copy of the limiter. */
export function standingJson({ degraded: _degraded, wouldDeny: _wouldDeny, ...standing }: Standing): object {
  return standing
}
