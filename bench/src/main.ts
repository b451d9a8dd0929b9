// npm run bench -- [words] [--rounds N] [--processes N] [--write] [--released]
// docs/benchmarks.md explains them.
import { parseArgs } from 'node:util'
import { measureBandwidth } from './bandwidth/downloads.js'
import { measureBundle } from './bundle.js'
import { measureClients } from './client/measure.js'
import { RELEASED } from './contenders/names.js'
import { measureRow, type Result } from './measure.js'
import { overloadChart } from './overload/chart.js'
import { choose } from './overload/choice.js'
import { measureOverload } from './overload/measure.js'
import { overloadTable } from './overload/table.js'
import { measureReplay } from './replay.js'
import { algorithmsTable, comparisonTable, writeResult } from './report/comparison.js'
import { describeSetup, writeChart, writeOverload, writeSection } from './report/page.js'
import { ROWS, type Row, SECTIONS } from './rows.js'
import { measureScaling } from './scaling.js'
import { measureSimulation } from './simulation/report.js'

const TABLES = {
  scaling: measureScaling,
  bandwidth: measureBandwidth,
  replay: measureReplay,
  bundle: measureBundle,
  client: measureClients,
  simulation: measureSimulation,
}
const GROUPS = new Map(Object.entries({ peers: ROWS, ...SECTIONS }))

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: 'boolean' },
    released: { type: 'boolean' },
    rounds: { type: 'string' },
    processes: { type: 'string' },
  },
})

function refuse(message: string): never {
  console.error(message)
  process.exit(2)
}

function plain(text: string): string {
  return text.replaceAll('`', '').trim().toLowerCase()
}

/** A group's name chooses its rows. Any other word chooses the rows whose titles hold it. */
function rowsOf(word: string): readonly Row[] {
  if (word in TABLES) return []
  const rows = GROUPS.get(word) ?? ROWS.filter(({ title }) => plain(title).includes(word))
  if (rows.length > 0) return rows
  const known = [...GROUPS.keys(), ...Object.keys(TABLES), 'overload', ...ROWS.map(({ title }) => plain(title))]
  return refuse(`Nothing matches '${word}'. Choose from:\n${known.join('\n')}`)
}

function countOf(flag: 'rounds' | 'processes'): number | undefined {
  const text = values[flag]
  if (text === undefined) return undefined
  return /^[1-9]\d*$/.test(text.trim())
    ? Number(text)
    : refuse(`--${flag} must be a whole number from 1, not '${text}'.`)
}

/** The row as the flags change it. One that has a single round uses up its process. */
function asAsked(row: Row): Row {
  const { warmUps, rounds, processes } = row.schedule
  const schedule = {
    warmUps,
    rounds: rounds > 1 ? (asked.rounds ?? rounds) : 1,
    processes: asked.processes ?? processes,
  }
  return { ...row, schedule, ...(values.released && { peers: [RELEASED], everyAlgorithm: false }) }
}

if (values.write && values.released)
  refuse('--write is for figures against the peers, so it does not go with --released.')
const asked = { rounds: countOf('rounds'), processes: countOf('processes') }
const everything = values.released ? ['peers'] : ['peers', ...Object.keys(TABLES), 'overload']
const given = positionals.length > 0 ? positionals.map(plain) : everything
const overloadAt = given.indexOf('overload')
const words = overloadAt < 0 ? given : given.slice(0, overloadAt)
const overload = overloadAt < 0 ? undefined : choose(given.slice(overloadAt + 1))
const chosen = new Set(words.flatMap(rowsOf))
const rows = ROWS.filter((row) => chosen.has(row) && !(values.released && row.todayOnly))
if (chosen.size > 0 && rows.length === 0) refuse('These rows are not measured against the last release.')

const results: Result[] = []
const failed: string[] = []
for (const row of rows) {
  const start = performance.now()
  try {
    const result = await measureRow(asAsked(row))
    results.push(result)
    // At once, so that a run that is stopped keeps what it has measured.
    if (values.write) await writeResult(result)
    console.error(`${row.title}: took ${Math.round((performance.now() - start) / 1000)} s`)
  } catch (error) {
    failed.push(row.title)
    console.error(`${row.title}: FAILED.`, error)
  }
}
if (results.length > 0) console.log(`\n${await describeSetup()}\n\n${comparisonTable(results)}`)
if (results.some(({ row }) => row.everyAlgorithm)) console.log(`\n${algorithmsTable(results)}`)

for (const [name, measureTable] of Object.entries(TABLES).filter(([name]) => words.includes(name))) {
  console.error(`Measuring ${name}`)
  const text = await measureTable()
  console.log(`\n${text}`)
  if (values.write && (name === 'bundle' || name === 'client')) writeSection(name, text)
}
if (overload) {
  const measurements = await measureOverload(overload.scenarios, overload.contenders)
  const text = overloadTable(measurements)
  console.log(`\n${text}`)
  if (values.write) writeOverload(text)
  if (values.write && overload.whole) writeChart('overload.svg', overloadChart(measurements))
}
if (failed.length > 0) {
  console.error(`\nThese rows failed, and have no new figure:\n${failed.join('\n')}`)
  process.exitCode = 1
}
