// What `replay` and `suggest` both do with a log.
import { type Command, InvalidArgumentError } from 'commander'
import { readLogs } from '../logs/read-logs.js'
import { keyNameOf, type ReadOptions, type RequestLog } from '../logs/request-log.js'
import { caveats } from '../replay/caveats.js'
import { replay } from '../replay/replay.js'
import type { Candidate, ReplayResult } from '../replay/result.js'
import { counted, dateAndTime } from '../report/figures.js'
import { shown } from '../terminal/escape.js'
import { note, warn } from '../terminal/output.js'
import { withProgress } from '../terminal/progress.js'

const ADDRESS_OR_HOST = /^(?:ip:|[\p{L}\p{N}_.-]+$)/u

export type LogFlags = Omit<ReadOptions, 'onProgress'>

export function addLogFlags(command: Command): void {
  command
    .argument('<logs...>', 'access logs, plain or gzipped; - is standard input')
    .optionsGroup('Reading the logs:')
    .option(
      '--key <name>',
      'what tells clients apart: address (the default), user, forwarded (the last entry of X-Forwarded-For), or a JSON field or a column',
    )
    .option(
      '--hops <count>',
      'how many proxies add to X-Forwarded-For, so that the client is that far from its end',
      hopsFrom,
    )
    .option('--time <name>', 'the JSON field or the column that holds the time')
    .option('--path <path>', 'only requests under this path')
    .option('--method <method>', 'only requests with this method')
    .option(
      '--exclude <list>',
      'paths, addresses and ranges to leave out, such as /health,10.0.0.0/8',
      (list: string, earlier: string[] = []) => [...earlier, list],
    )
}

function hopsFrom(text: string): number {
  if (!/^\s*[1-9]\d?\s*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.')
  return Number(text)
}

/** Reads the logs, and tells of the lines that it skipped. */
export async function read(files: string[], flags: LogFlags): Promise<RequestLog> {
  const log = await withProgress('Reading', (onProgress) => readLogs(files, { ...flags, onProgress }))
  if (log.skipped > 0) {
    const lines = log.skippedLines.map(({ file, number, text }) => `  ${shown(file)}:${number}: ${shown(text)}`)
    const which = log.skipped > lines.length ? `. The first ${lines.length}:` : ':'
    note([`Skipped ${counted(log.skipped, 'line')} with no request${which}`, ...lines].join('\n'))
  }
  for (const text of log.unusedExclusions) warn(`--exclude "${shown(text)}" matches no request.`)
  if (/^(?:address|forwarded)$/i.test(keyNameOf(flags))) warnOfOddAddresses(log)
  return log
}

/** Such text still counts as a client, since a column such as `client` may well hold names. */
function warnOfOddAddresses({ keys }: RequestLog): void {
  const odd = keys.filter((key) => !ADDRESS_OR_HOST.test(key))
  if (odd.length === 0) return
  warn(
    `The address of ${counted(odd.length, 'client')} is neither an IP address nor a host name, such as "${shown(odd[0])}". ` +
      'Each such text counts as a client. If the wrong field was read, name the right one with --key.',
  )
}

/** Replays each candidate, and warns if the results may mislead. */
export async function replayAll(log: RequestLog, candidates: readonly Candidate[]): Promise<ReplayResult[]> {
  for (const caveat of caveats(log, candidates)) warn(caveat)
  const requests = log.times.length
  return withProgress('Replaying', (onProgress) =>
    candidates.map((candidate, index) =>
      replay(log, candidate, (done) => onProgress(index * requests + done, candidates.length * requests)),
    ),
  )
}

export function totals({ times, skipped, keys }: RequestLog): { requests: number; skipped: number; clients: number } {
  return { requests: times.length, skipped, clients: keys.length }
}

export function headline({ times, keys }: RequestLog): string {
  const traffic = `${counted(times.length, 'request')} from ${counted(keys.length, 'client')}`
  return `${traffic}, ${dateAndTime(times[0])} to ${dateAndTime(times[times.length - 1])} UTC`
}
