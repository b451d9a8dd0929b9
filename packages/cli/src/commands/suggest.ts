import type { Command } from 'commander'
import { candidateFromFlags } from '../candidates/flags.js'
import { rulesOf } from '../candidates/rules.js'
import type { RequestLog } from '../logs/request-log.js'
import type { ReplayResult } from '../replay/result.js'
import { counted, figure } from '../report/figures.js'
import { lineToPaste, stepsAfterPasting } from '../report/line-to-paste.js'
import { leastLimits } from '../suggest/least-limit.js'
import { readShare, shareOf } from '../suggest/share.js'
import { print, printJson } from '../terminal/output.js'
import { countAndShare, table } from '../terminal/table.js'
import { addLogFlags, headline, type LogFlags, read, replayAll, totals } from './log-steps.js'

interface Flags extends LogFlags {
  readonly window: string
  readonly denyClients: string
  readonly json?: boolean
}

export function addSuggest(program: Command): void {
  const command = program
    .command('suggest')
    .description('find the tightest limit that spares nearly all clients')
    .option('--window <duration>', 'the window of the limit, such as 10s or 1h', '1m')
    .option('--deny-clients <percentage>', 'the share of clients that may ever be denied, or 0', '1%')
    .option('--json', 'print the results as JSON')
    .addHelpText('after', '\nExample:\n  spillway suggest access.log --window 1m --deny-clients 1%')
    .action(run)
  addLogFlags(command)
}

async function run(files: string[], flags: Flags): Promise<void> {
  const share = readShare(flags.denyClients)
  const { policies } = candidateFromFlags({ window: flags.window })
  const log = await read(files, flags)
  const mostDenied = shareOf(share, log.keys.length)
  const candidates = leastLimits(log, rulesOf(policies)[0].window, mostDenied).map(({ algorithm, limit }) => ({
    name: algorithm,
    policies: [{ algorithm, limit, ...policies[0] }],
  }))
  const results = await replayAll(log, candidates)
  if (flags.json) return printJson({ ...totals(log), suggestions: results.map(asJson) })
  const whom = mostDenied === 0 ? 'no client' : `at most ${counted(mostDenied, 'client')}`
  print([
    headline(log),
    `The least limits for each ${policies[0].window} that deny ${whom}:\n${summary(log, results)}`,
    ['Paste one of these:', ...candidates.map((candidate) => lineToPaste(candidate.policies))].join('\n'),
    ...stepsAfterPasting(flags),
  ])
}

function asJson({ candidate, denied, clientsDenied }: ReplayResult): object {
  return { policy: candidate.policies[0], denied, clientsDenied }
}

function summary({ times, keys }: RequestLog, results: readonly ReplayResult[]): string {
  return table(
    ['algorithm', 'limit', 'denied', 'clients denied'],
    results.map(({ candidate, denied, clientsDenied }) => [
      candidate.name,
      figure(Number(candidate.policies[0].limit)),
      countAndShare(denied, times.length),
      countAndShare(clientsDenied, keys.length),
    ]),
  )
}
