import type { ChangeOptions } from '@spillway/core'
import type { Command } from 'commander'
import { keyPlan, type PlanFlags, planFlag } from '../operating/key-plan.js'
import { literalFlag } from '../operating/keys.js'
import { planToForget } from '../operating/own-usage.js'
import { type KeyFlags, withLimiter } from '../operating/running-limiter.js'
import { changingSubcommand, signatureOf } from '../operating/signature.js'
import { changeUsage } from '../operating/usage-change.js'
import { warn } from '../terminal/output.js'

export function addReset(program: Command): void {
  const description = "forget a key's usage under every plan, its own included, and its block"
  changingSubcommand(program, 'reset <limiter> <key>', description, 'reset api acme')
    .addOption(planFlag())
    .addOption(literalFlag())
    .action(run)
}

function run(name: string, typedKey: string, flags: KeyFlags & PlanFlags & ChangeOptions): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const key = await running.key(typedKey, flags)
    const plan = await keyPlan(running, key, flags)
    const { isFull } = plan.ownKinds
    if (isFull) {
      warn("Customers' own plans have more kinds of window than the store lists. Give this key's as JSON in --plan.")
    }
    async function reset(): Promise<void> {
      await running.limiter.reset(key, { plan: plan.choice, ...signatureOf(flags) })
      await running.limiter.reset(key, { plan: planToForget(plan.ownKinds) })
    }
    const reach = isFull ? 'the plans that the store lists' : 'every plan'
    return changeUsage(running, { key, plan }, `Reset ${running.show(key)} on ${running.name}, under ${reach}.`, reset)
  })
}
