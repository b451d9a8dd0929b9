// The spillway command beside GoAccess on one generated log, and alone on a log ten times as long.
import { spawnSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { figure, table } from './report/table.js'

const COMMAND = fileURLToPath(new URL('../../packages/cli/dist/main.js', import.meta.url))
const WRITE_LOG = fileURLToPath(new URL('../../examples/dist/replay/write-log.js', import.meta.url))
const YEARS = 10
/** Makes a Node process write its peak RSS, in kilobytes, to its fourth descriptor as it exits. */
const REPORT_PEAK =
  "data:text/javascript,import fs from 'node:fs'; process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)))"

interface Run {
  readonly seconds: number
  readonly peakBytes?: number
}

export async function measureReplay(lines = 1_000_000): Promise<string> {
  const version = spawnSync('goaccess', ['--version'], { encoding: 'utf8' }).stdout?.match(/\d+(\.\d+)+/)?.[0]
  if (version === undefined) console.error('GoAccess is not on PATH, so its row is skipped.')
  const folder = mkdtempSync(join(tmpdir(), 'spillway-replay-'))
  const log = join(folder, 'access.log')
  try {
    timed(process.execPath, [WRITE_LOG, log, String(lines)])
    const base = runSpillway(log, lines, folder)
    const theirs = version === undefined ? undefined : runGoAccess(log, lines, folder)
    repeatInLaterYears(log)
    const long = runSpillway(log, YEARS * lines, folder)

    const row = (program: string, count: number, { seconds, peakBytes }: Run): string[] => [
      program,
      count.toLocaleString('en'),
      figure(seconds),
      `${figure(seconds / base.seconds)}×`,
      peakBytes === undefined ? 'not measured' : `${figure(peakBytes / 1e6)} MB`,
    ]
    return table(
      ['program', 'lines', 'seconds', 'time against the first row', 'peak RSS'],
      [
        row('`spillway replay`', lines, base),
        theirs === undefined
          ? ['GoAccess', 'skipped: not on PATH', '', '', '']
          : row(`GoAccess ${version}`, lines, theirs),
        row('`spillway replay`', YEARS * lines, long),
      ],
    )
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** Generating so many lines would take about as long as replaying them. */
function repeatInLaterYears(log: string): void {
  const bytes = readFileSync(log)
  const yearAt: number[] = []
  for (let at = bytes.indexOf('['); at >= 0; at = bytes.indexOf('[', at + 1)) yearAt.push(at + '[10/Mar/'.length)
  const first = Number(bytes.toString('latin1', yearAt[0], yearAt[0] + 4))
  for (let later = 1; later < YEARS; later++) {
    const year = String(first + later)
    for (const at of yearAt) bytes.write(year, at, 'latin1')
    appendFileSync(log, bytes)
  }
}

function runSpillway(log: string, lines: number, folder: string): Run {
  const flags = ['--limit', '60', '--window', '1m', '--json', '--html', join(folder, 'report.html')]
  const { seconds, output } = timed(process.execPath, ['--import', REPORT_PEAK, COMMAND, 'replay', log, ...flags])
  checkCount('spillway', JSON.parse(output[1]).requests, lines)
  return { seconds, peakBytes: Number(output[3]) * 1024 }
}

function runGoAccess(log: string, lines: number, folder: string): Run {
  const report = join(folder, 'goaccess.json')
  const flags = ['--no-global-config', '--no-progress', '--log-format=COMBINED', `--output=${report}`]
  const { seconds } = timed('goaccess', [log, ...flags])
  checkCount('GoAccess', JSON.parse(readFileSync(report, 'utf8')).general.valid_requests, lines)
  return { seconds }
}

function timed(program: string, args: string[]): { seconds: number; output: string[] } {
  const start = performance.now()
  const { status, output, error } = spawnSync(program, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  })
  if (status !== 0) throw error ?? new Error(`${program} failed: ${output[2]}`)
  return { seconds: (performance.now() - start) / 1000, output: output as string[] }
}

/** A program that skipped lines would look faster than it is. */
function checkCount(program: string, requests: number, lines: number): void {
  if (requests !== lines) throw new Error(`${program} read ${requests} requests in ${lines} lines.`)
}
