import type { Command } from 'commander'
import { readCount } from '../operating/input.js'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, withLimiter } from '../operating/running-limiter.js'
import { subcommand } from '../operating/subcommand.js'
import { changeUsage } from '../operating/usage-change.js'
import { counted } from '../report/figures.js'

interface Flags extends KeyFlags {
  readonly plan?: string
  readonly policy?: string
}

export function addGrant(program: Command): void {
  const description = 'give a key extra units in a fixed window, until that window ends'
  subcommand(program, 'grant <limiter> <key> <units>', description, 'grant api acme 500 --plan pro')
    .option('--plan <name>', "the key's plan (default: base)")
    .option('--policy <name>', 'the fixed window, if the plan has several')
    .addOption(literalFlag())
    .action(run)
}

function run(name: string, typedKey: string, typedUnits: string, flags: Flags): Promise<void> {
  const units = readCount('The units', typedUnits, 1)
  return withLimiter(name, flags, async (running) => {
    const plan = running.plan(flags.plan)
    const policy = running.policy(flags.policy)
    const key = await running.key(typedKey, flags)
    const headline = `Granted ${counted(units, 'unit')} to ${running.show(key)} on ${running.name}.`
    return changeUsage(running, { key, plan }, headline, () => running.limiter.grant(key, units, { plan, policy }))
  })
}
