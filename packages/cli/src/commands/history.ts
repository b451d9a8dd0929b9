import type { Change, ChangedState } from '@spillway/core'
import type { Command } from 'commander'
import { readCount } from '../operating/input.js'
import { type RunningLimiter, withLimiter } from '../operating/running-limiter.js'
import { type StoreFlags, subcommand } from '../operating/subcommand.js'
import { blockText, numbersText, timeSpan } from '../operating/wording.js'
import { counted, dateAndTime, figure } from '../report/figures.js'
import { oneLine } from '../terminal/escape.js'

export function addHistory(program: Command): void {
  subcommand(program, 'history <limiter>', 'list who changed what and why, the latest first', 'history api --count 5')
    .option('--count <count>', 'how many changes', '50')
    .action(run)
}

function run(name: string, flags: StoreFlags & { count: string }): Promise<void> {
  const count = readCount('--count', flags.count, 1)
  return withLimiter(name, flags, async (running) => {
    const all = await running.limiter.admin.history()
    const changes = all.slice(0, count)
    const paragraphs = changes.map((change) => paragraphOf(change, running))
    if (all.length === 0) paragraphs.push(`Limiter "${running.name}" has no changes in the last 90 days.`)
    if (all.length > count) paragraphs.push(`For ${counted(all.length - count, 'earlier change')}, raise --count.`)
    return { json: changes, paragraphs }
  })
}

/** Each line is escaped whole, so no text in it can pass for another line. */
function paragraphOf({ at, action, key, by, reason, units, was, now }: Change, running: RunningLimiter): string {
  const what = action === 'clearOverride' ? 'clear-override' : action
  const whom = key === undefined ? '(all)' : running.show(key)
  const details = { by, reason, was: stateText(action, was), now: stateText(action, now) }
  return [
    `${dateAndTime(at.getTime())} UTC  ${what} ${whom}${units === undefined ? '' : ` ${figure(units)}`}`,
    ...Object.entries(details).flatMap(([label, text]) => (text ? `  ${`${label}:`.padEnd(8)}${text}` : [])),
  ]
    .map(oneLine)
    .join('\n')
}

function stateText(action: Change['action'], state: ChangedState | null): string {
  if (state === null) return action === 'override' || action === 'clearOverride' ? 'no override' : 'not read'
  const { plan, policy, forMs, granted, remaining, blockedMs, used } = state
  const parts = [
    plan && `plan ${plan}`,
    policy && `policy ${policy}`,
    numbersText(state),
    forMs && `for ${timeSpan(forMs)}`,
    granted !== undefined && `${figure(Number(granted))} granted, ${figure(Number(remaining))} remaining`,
    ...Object.entries(used ?? {}).map(([name, units]) => `${figure(Number(units))} used of ${name}`),
    blockedMs !== undefined && blockText(blockedMs),
  ]
  return parts.filter(Boolean).join(', ')
}
