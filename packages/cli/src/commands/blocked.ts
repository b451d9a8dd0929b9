import type { Command } from 'commander'
import { withLimiter } from '../operating/running-limiter.js'
import { type StoreFlags, subcommand } from '../operating/subcommand.js'
import { timeSpan } from '../operating/wording.js'
import { cut } from '../terminal/escape.js'
import { aligned } from '../terminal/table.js'

export function addBlocked(program: Command): void {
  subcommand(program, 'blocked <limiter>', 'list the blocked keys, the latest first', 'blocked login').action(run)
}

function run(name: string, flags: StoreFlags): Promise<void> {
  return withLimiter(name, flags, async (running) => {
    const keys = await running.limiter.admin.blocked()
    const rows = keys.map(({ key, blockedMs }) => [running.show(key), timeSpan(blockedMs)])
    const none = `Limiter "${running.name}" has no blocked keys.`
    return {
      json: keys.map(({ key, blockedMs }) => ({ key: cut(key), blockedMs })),
      paragraphs: [rows.length === 0 ? none : aligned([['key', 'time left'], ...rows])],
    }
  })
}
