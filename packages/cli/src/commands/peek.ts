import type { Command } from 'commander'
import { keyPlan, type PlanFlags, planFlag } from '../operating/key-plan.js'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, withLimiter } from '../operating/running-limiter.js'
import { subcommand } from '../operating/subcommand.js'
import { standingJson } from '../operating/usage-change.js'
import { timeSpan, verdictText } from '../operating/wording.js'
import { figure } from '../report/figures.js'
import { cut } from '../terminal/escape.js'
import { table } from '../terminal/table.js'

export function addPeek(program: Command): void {
  subcommand(program, 'peek <limiter> <key>', "show a key's usage, and charge nothing", 'peek api acme --plan pro')
    .addOption(planFlag())
    .addOption(literalFlag())
    .action(run)
}

function run(name: string, typedKey: string, flags: KeyFlags & PlanFlags): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const key = await running.key(typedKey, flags)
    const { label: plan, choice, caveats } = await keyPlan(running, key, flags)
    const standing = await running.peek(key, choice)
    const rows = standing.policies.map(({ name, limit, used, remaining, resetMs }) => [
      name,
      ...[limit, used, remaining].map(figure),
      timeSpan(resetMs),
    ])
    return {
      json: { limiter: running.name, key: cut(key), plan, ...standingJson(standing) },
      paragraphs: [
        `${running.show(key)} on ${running.name}, under plan ${plan}: ${verdictText(standing)}`,
        rows.length === 0
          ? 'The plan is unlimited.'
          : table(['policy', 'limit', 'used', 'remaining', 'resets in'], rows),
        ...caveats,
      ],
    }
  })
}
