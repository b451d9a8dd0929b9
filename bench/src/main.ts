// npm run bench -- [words] [--write] [--released]
// Words choose the rows whose titles hold them, or the tables 'scaling', 'bandwidth' and 'replay'. --write updates the docs.
// After the word 'overload', words choose its scenarios and contenders instead.
// --released measures against the last release instead of the peers.
import { parseArgs } from 'node:util'
import { measureBandwidth } from './bandwidth/downloads.js'
import { RELEASED } from './contenders/spillway.js'
import { measureRow, type Result } from './measure.js'
import { overloadChart } from './overload/chart.js'
import { choose } from './overload/choice.js'
import { measureOverload } from './overload/measure.js'
import { overloadTable } from './overload/table.js'
import { measureReplay } from './replay.js'
import { chart } from './report/chart.js'
import { algorithmsTable, comparisonTable } from './report/comparison.js'
import { describeSetup, writeChart, writeSection } from './report/page.js'
import { ROWS } from './rows.js'
import { measureScaling } from './scaling.js'

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' }, released: { type: 'boolean' } },
})
const overloadAt = positionals.findIndex((word) => word.trim().toLowerCase() === 'overload')
const words = overloadAt < 0 ? positionals : positionals.slice(0, overloadAt)
const overloadWords = overloadAt < 0 ? [] : positionals.slice(overloadAt + 1)
const overload = overloadAt >= 0 || (positionals.length === 0 && !values.released) ? choose(overloadWords) : undefined
const OVERLOAD_IMAGE = '![Requests served against load offered, for each bottleneck](overload.svg)'
const TABLES = { scaling: measureScaling, bandwidth: measureBandwidth, replay: measureReplay }

function isChosen(title: string): boolean {
  const plain = (text: string): string => text.replaceAll('`', '').trim().toLowerCase()
  return positionals.length === 0 || words.some((word) => plain(title).includes(plain(word)))
}

/** A section goes into the docs only if it is `whole`. */
function report(name: string, text: string, whole = true): void {
  console.log(`\n${text}`)
  if (values.write && whole) writeSection(name, text)
  else if (values.write) console.error('Not written: this table goes into the docs only when every row was run.')
}

// The last release has no consumeAll and no shed.
const rows = ROWS.filter(
  ({ title, settings, own }) => isChosen(title) && !(values.released && ('parts' in settings || own)),
)
const tables = Object.entries(TABLES).filter(([name]) => isChosen(name))
if (rows.length + tables.length === 0 && !overload) {
  console.error(
    `Nothing matches. Choose from:\n${[...ROWS.map(({ title }) => title), ...Object.keys(TABLES), 'overload'].join('\n')}`,
  )
  process.exit(2)
}

const results: Result[] = []
for (const row of rows) {
  console.error(`Measuring ${row.title}`)
  results.push(await measureRow(values.released ? { ...row, peers: [RELEASED], everyAlgorithm: false } : row))
}
if (results.length > 0) {
  const whole = rows.length === ROWS.length && !values.released
  report('setup', await describeSetup(), whole)
  report('comparison', comparisonTable(results), whole)
  report('algorithms', algorithmsTable(results), whole)
  if (values.write && whole) writeChart('benchmarks.svg', chart(results))
}
for (const [name, measureTable] of tables) {
  console.error(`Measuring ${name}`)
  report(name, await measureTable())
}
if (overload) {
  const measurements = await measureOverload(overload.scenarios, overload.contenders)
  report('overload', `${overload.whole ? `${OVERLOAD_IMAGE}\n\n` : ''}${overloadTable(measurements)}`, overload.whole)
  if (values.write && overload.whole) writeChart('overload.svg', overloadChart(measurements))
}
