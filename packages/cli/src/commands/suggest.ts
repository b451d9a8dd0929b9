import type { Command } from 'commander'
import { candidateFromFlags } from '../candidates/flags.js'
import { rulesOf } from '../candidates/rules.js'
import type { RequestLog } from '../logs/request-log.js'
import type { Candidate, Denials } from '../replay/result.js'
import { counted, figure } from '../report/figures.js'
import { lineToPaste, stepsAfterPasting } from '../report/line-to-paste.js'
import { needsByAlgorithm } from '../suggest/least-limit.js'
import { HEADROOM, type Limits, limitsFor } from '../suggest/limits.js'
import { checkLogLength } from '../suggest/log-length.js'
import { readShare, shareOf } from '../suggest/share.js'
import { printLong, printLongJson } from '../terminal/pieces.js'
import { countAndShare, table } from '../terminal/table.js'
import { deniedLists, topFlag } from './denied-list.js'
import { addLogFlags, headline, type LogFlags, read, replayAll, totals } from './log-steps.js'

interface Flags extends LogFlags {
  readonly window: string
  readonly denyClients: string
  readonly json?: boolean
  readonly top: number
}

interface Suggestion {
  readonly algorithm: string
  readonly limits: Limits
  readonly least: Denials
  readonly toPaste: Denials
}

const GO_LOWER =
  'These limits spare clients that the least limits deny. If those are scrapers, take a limit between the two tables, and check it with spillway replay.'

export function addSuggest(program: Command): void {
  const command = program
    .command('suggest')
    .description('find the tightest limit that spares nearly all clients, and one with headroom to paste')
    .option('--window <duration>', 'the window of the limit, such as 10s or 1h', '1m')
    .option('--deny-clients <percentage>', 'the share of clients that may ever be denied, or 0', '1%')
    .option('--json', 'print the results as JSON')
    .addOption(topFlag(5))
    .addHelpText('after', '\nExample:\n  spillway suggest access.log --window 1m --deny-clients 1%')
    .action(run)
  addLogFlags(command)
}

async function run(files: string[], flags: Flags): Promise<void> {
  const share = readShare(flags.denyClients)
  const { policies } = candidateFromFlags({ window: flags.window })
  const log = await read(files, flags)
  const [{ window }] = rulesOf(policies)
  checkLogLength(log.times, window)

  const found = needsByAlgorithm(log, window).map(({ algorithm, needs }) => {
    const limits = limitsFor(needs, share)
    const at = (limit: number): Candidate => ({
      name: `${algorithm} at ${figure(limit)}`,
      policies: [{ algorithm, limit, ...policies[0] }],
    })
    return { algorithm, limits, least: at(limits.least), toPaste: at(limits.toPaste) }
  })
  // A limit to paste that spares everyone needs no replay.
  const results = await replayAll(
    log,
    found.flatMap(({ limits, least, toPaste }) => (limits.toPaste < limits.sparesAll ? [least, toPaste] : [least])),
  )
  const denialsOf = (candidate: Candidate): Denials =>
    results.find((result) => result.candidate === candidate) ?? {
      candidate,
      denied: 0,
      clientsDenied: 0,
      mostDenied: () => [],
    }
  const suggestions = found.map((each) => ({ ...each, least: denialsOf(each.least), toPaste: denialsOf(each.toPaste) }))

  if (flags.json)
    return printLongJson({ ...totals(log), suggestions: suggestions.map((each) => asJson(each, flags.top)) })
  const mostDenied = shareOf(share, log.keys.length)
  const whom = mostDenied === 0 ? 'no client' : `at most ${counted(mostDenied, 'client')}`
  const sparesMore = suggestions.some(({ least, toPaste }) => toPaste.clientsDenied < least.clientsDenied)
  await printLong([
    headline(log),
    `The least limits for each ${policies[0].window} that deny ${whom}:\n${summary(log, suggestions, 'least')}`,
    ...deniedLists(
      suggestions.map(({ least }) => least),
      flags.top,
    ),
    `With headroom, at ${HEADROOM} times the need of the busiest client that each spares:\n${summary(log, suggestions, 'toPaste')}`,
    ...deniedLists(
      suggestions.map(({ toPaste }) => toPaste),
      flags.top,
    ),
    ['Paste one of these:', ...suggestions.map(({ toPaste }) => lineToPaste(toPaste.candidate.policies))],
    ...(sparesMore ? [GO_LOWER] : []),
    ...stepsAfterPasting(flags),
  ])
}

function asJson({ limits, least, toPaste }: Suggestion, top: number): object {
  const fields = ({ candidate, denied, clientsDenied, mostDenied }: Denials): object => ({
    policy: candidate.policies[0],
    denied,
    clientsDenied,
    top: mostDenied(top),
  })
  return { ...fields(least), sparesAll: limits.sparesAll, paste: { headroom: HEADROOM, ...fields(toPaste) } }
}

function summary({ times, keys }: RequestLog, suggestions: readonly Suggestion[], which: 'least' | 'toPaste'): string {
  return table(
    ['algorithm', 'limit', 'denied', 'clients denied', 'limit that spares all'],
    suggestions.map(({ algorithm, limits, [which]: { denied, clientsDenied } }) => [
      algorithm,
      figure(limits[which]),
      countAndShare(denied, times.length),
      countAndShare(clientsDenied, keys.length),
      figure(limits.sparesAll),
    ]),
  )
}
