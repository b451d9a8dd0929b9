import type { Command } from 'commander'
import { literalFlag } from '../operating/keys.js'
import { type KeyFlags, withLimiter } from '../operating/running-limiter.js'
import { subcommand } from '../operating/subcommand.js'
import { changeUsage } from '../operating/usage-change.js'

export function addReset(program: Command): void {
  subcommand(program, 'reset <limiter> <key>', "forget a key's usage under every plan, and its block", 'reset api acme')
    .option('--plan <name>', 'the plan whose usage is shown (default: base)')
    .addOption(literalFlag())
    .action(run)
}

function run(name: string, typedKey: string, flags: KeyFlags & { plan?: string }): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const plan = running.plan(flags.plan)
    const key = await running.key(typedKey, flags)
    const headline = `Reset ${running.show(key)} on ${running.name}, under every plan.`
    return changeUsage(running, { key, plan }, headline, () => running.limiter.reset(key))
  })
}
