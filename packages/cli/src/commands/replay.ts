import { createReadStream } from 'node:fs'
import { access, constants, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Command } from 'commander'
import { candidatesFromFile } from '../candidates/config-file.js'
import { candidateFromFlags, policyFlags } from '../candidates/flags.js'
import type { RequestLog } from '../logs/request-log.js'
import { Mistake } from '../mistake.js'
import type { ReplayResult } from '../replay/result.js'
import { figure } from '../report/figures.js'
import { htmlReport } from '../report/html-report.js'
import { waits } from '../report/waits.js'
import { shown } from '../terminal/escape.js'
import { note } from '../terminal/output.js'
import { inBatches, printLong, printLongJson } from '../terminal/pieces.js'
import { countAndShare, table } from '../terminal/table.js'
import { deniedLists, topFlag } from './denied-list.js'
import { addLogFlags, headline, type LogFlags, read, replayAll, totals } from './log-steps.js'

interface Flags extends LogFlags {
  readonly config?: string
  readonly html?: string
  readonly json?: boolean
  readonly top: number
}

const EXAMPLES = `
Examples:
  spillway replay access.log access.log.1.gz --limit 100 --window 1m
  spillway replay access.log --config limits.yaml --html report.html

limits.yaml gives each candidate a name, and a policy or a list of them:
  strict: { limit: 60, window: 1m }
  layered: [{ limit: 10, window: 1s }, { limit: 1000, window: 1h }]`

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('show whom a limit would have denied')
    .option('--config <file>', 'several limits to compare, in JSON or YAML')
    .option('--html <file>', 'also write a report with charts')
    .option('--json', 'print the results as JSON')
    .addOption(topFlag(10))
    .addHelpText('after', EXAMPLES)
    .action(run)
  for (const flag of policyFlags()) command.addOption(flag)
  addLogFlags(command)
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { config, html, json, top } = flags
  const candidates = config === undefined ? [candidateFromFlags(flags)] : await candidatesFromFile(config)
  if (html !== undefined) await checkReportFile(html, config === undefined ? files : [...files, config])
  const log = await read(files, flags)
  const results = await replayAll(log, candidates)
  if (html !== undefined) {
    await writeFile(html, inBatches(htmlReport(log, results, flags))).catch(cannotWrite(html))
    note(`Wrote ${html}`)
  }
  if (json) return printLongJson({ ...totals(log), results: results.map((result) => asJson(result, top)) })
  const delays = results
    .filter(({ delayed }) => delayed > 0)
    .map((result) => `${shown(result.candidate.name)} ${waits(result, log.keys.length)}`)
  await printLong([headline(log), summary(log, results), ...delays, ...deniedLists(results, top)])
}

/** Before the logs are read, which may take long. */
async function checkReportFile(file: string, inputs: readonly string[]): Promise<void> {
  await access(dirname(file), constants.W_OK).catch(cannotWrite(file))
  const [report, ...others] = await Promise.all([file, ...inputs].map((path) => stat(path).catch(() => undefined)))
  const isInput = report?.isFile() && others.some((input) => input?.ino === report.ino && input.dev === report.dev)
  // `--html access.log access.log.1` takes the first log for the report's name.
  if (isInput || (report?.isFile() && !(await isPage(file)))) {
    throw new Mistake(`--html would overwrite ${file}. Give the report a name of its own, such as report.html.`)
  }
}

/** By its name or its start. A log can have any name, such as `access_log` or `access.log-20260105`. */
async function isPage(file: string): Promise<boolean> {
  if (/\.html?$/i.test(file)) return true
  return /^<!doctype html/i.test(await text(createReadStream(file, { end: 20 })).catch(cannotWrite(file)))
}

function cannotWrite(file: string): (error: Error) => never {
  return ({ message }) => {
    throw new Mistake(`--html cannot write ${file}: ${message}`)
  }
}

function asJson(result: ReplayResult, top: number): object {
  const { candidate, admitted, delayed, clientsDelayed, meanDelayMs, longestDelayMs, denied, clientsDenied } = result
  const delays = { delayed, clientsDelayed, meanDelayMs, longestDelayMs }
  return { name: candidate.name, admitted, ...delays, denied, clientsDenied, top: result.mostDenied(top) }
}

function summary({ times, keys }: RequestLog, results: readonly ReplayResult[]): string {
  return table(
    ['limit', 'admitted', 'of them delayed', 'denied', 'clients denied'],
    results.map(({ candidate, admitted, delayed, denied, clientsDenied }) => [
      candidate.name,
      figure(admitted),
      figure(delayed),
      countAndShare(denied, times.length),
      countAndShare(clientsDenied, keys.length),
    ]),
  )
}
