import type { Command } from 'commander'
import { readCount } from '../operating/input.js'
import { withLimiter } from '../operating/running-limiter.js'
import { type StoreFlags, subcommand } from '../operating/subcommand.js'
import { figure } from '../report/figures.js'
import { aligned } from '../terminal/table.js'

export function addTop(program: Command): void {
  subcommand(program, 'top <limiter>', 'list the heaviest keys of about the last five minutes', 'top api --count 5')
    .option('--count <count>', 'how many keys', '20')
    .action(run)
}

function run(name: string, flags: StoreFlags & { count: string }): Promise<void> {
  const count = readCount('--count', flags.count, 1)
  return withLimiter(name, flags, async (running) => {
    const keys = await running.limiter.admin.top({ count })
    const rows = keys.map(({ key, cost, denied }) => [running.show(key), figure(cost), figure(denied)])
    const none = `Limiter "${running.name}" has reported no calls in the last five minutes.`
    return { json: keys, paragraphs: [rows.length === 0 ? none : aligned([['key', 'cost', 'denied'], ...rows])] }
  })
}
