import type { ChangeOptions } from '@spillway/core'
import { engineOf, type Rule, ruleToGrant } from '@spillway/core/internal'
import type { Command } from 'commander'
import { Mistake } from '../mistake.js'
import { nameAmong, readUnits } from '../operating/input.js'
import { type KeyPlan, keyPlan, PLAN_EXAMPLE, type PlanFlags, planFlag } from '../operating/key-plan.js'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, type RunningLimiter, withLimiter } from '../operating/running-limiter.js'
import { changingSubcommand, signatureOf } from '../operating/signature.js'
import { changeUsage } from '../operating/usage-change.js'
import { counted } from '../report/figures.js'

type Flags = KeyFlags & PlanFlags & ChangeOptions

/** Commander takes -5000 for a number, but -5,000 for a flag. */
const GROUPED_NEGATIVE = /^-\d{1,3}(?:[,_ ]\d{3})+$/

export function addGrant(program: Command): void {
  const description = 'give a key extra units until its fixed window ends; negative units take them back'
  const command = changingSubcommand(program, 'grant <limiter> <key> <units>', description, 'grant api acme 500')
    .addOption(planFlag())
    .option('--policy <name>', 'the fixed window, if the plan has several')
    .addOption(literalFlag())
    .action(run)
  const parse = command.parseOptions.bind(command)
  command.parseOptions = (words) =>
    parse(words.map((word) => (GROUPED_NEGATIVE.test(word) ? word.replace(/[,_ ]/g, '') : word)))
}

function run(name: string, typedKey: string, typedUnits: string, flags: Flags): Promise<void> {
  const units = readUnits(typedUnits)
  return withLimiter(name, flags, async (running) => {
    const key = await running.key(typedKey, flags)
    const plan = await keyPlan(running, key, flags)
    const rule = windowOf(running, key, plan, flags, units)
    const whom = `${running.show(key)} on ${running.name}`
    const granted = units < 0 ? await running.granted(key, rule) : 0
    return changeUsage(running, { key, plan }, headlineOf(units, granted, whom), () =>
      running.limiter.grant(key, units, { plan: plan.choice, policy: rule.name, ...signatureOf(flags) }),
    )
  })
}

function headlineOf(units: number, granted: number, whom: string): string {
  if (units > 0) return `Granted ${counted(units, 'unit')} to ${whom}.`
  if (granted === 0) return `Took nothing back: ${whom} has no grant in this window.`
  return `Took back ${counted(Math.min(granted, -units), 'unit')} from ${whom}.`
}

/** A grant opens a window that is not open. With a guess at the plan, that would move a customer's day of renewal. */
function windowOf(
  running: RunningLimiter,
  key: string,
  { choice, ownKinds, ownUsages }: KeyPlan,
  flags: Flags,
  units: number,
): Rule {
  const plan = engineOf(running.limiter).plans.resolve(choice)
  const windows = plan.rules.filter(({ algorithm }) => algorithm.grant)
  const ownWindows = flags.plan === undefined ? ownKinds.rules.filter(({ algorithm }) => algorithm.grant) : []
  const unknown = new Mistake(
    `${running.show(key)} has no open window that shows its plan, and some customers have policies of their own. ` +
      `Give the plan's name, as in --plan base, or the key's own policies, as in ${PLAN_EXAMPLE}.`,
  )
  if (windows.length === 0 && ownWindows.length > 0) throw unknown
  const names = windows.map(({ name }) => name)
  const policy =
    flags.policy !== undefined && windows.length > 0 ? nameAmong('fixed window', flags.policy, names) : undefined
  const rule = ruleToGrant(plan, policy)
  const isSame = ({ usageId }: { usageId: string }): boolean => usageId === rule.usageId
  if (units > 0 && rule.calendar && ownWindows.some(isSame) && !ownUsages.some(isSame)) throw unknown
  return rule
}
