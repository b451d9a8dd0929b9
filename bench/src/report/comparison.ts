import type { Result } from '../measure.js'
import { MAIN_ALGORITHMS, OTHER_ALGORITHMS, ROWS, type Row, SECTIONS } from '../rows.js'
import { chart } from './chart.js'
import { describeSetup, readSection, writeChart, writeSection } from './page.js'
import { figure, groupsOf, table } from './table.js'

const COMPARISON = ['work', MAIN_ALGORITHMS.join(' / '), 'peer', "peer's", 'ratio']
const ALGORITHMS = ['work', ...OTHER_ALGORITHMS]

export function comparisonTable(results: readonly Result[]): string {
  return table(COMPARISON, results.flatMap(comparisonLines))
}

export function algorithmsTable(results: readonly Result[]): string {
  return table(ALGORITHMS, results.flatMap(algorithmsLines))
}

/**
 * Refreshes one row's figures if the page shows that row, and draws the chart from the page. To add a row to the page,
 * paste its printed lines into its table.
 */
export async function writeResult(result: Result): Promise<void> {
  const measured = label(result.row)
  function merge(name: string, heading: readonly string[], rows: readonly Row[], lines: string[][]): void {
    const groups = groupsOf(readSection(name))
    if (groups.has(measured)) groups.set(measured, lines)
    writeSection(
      name,
      table(
        heading,
        rows.flatMap((row) => groups.get(label(row)) ?? []),
      ),
    )
  }

  for (const [name, rows] of Object.entries(SECTIONS)) {
    if (rows.some((row) => label(row) === measured)) merge(name, COMPARISON, rows, comparisonLines(result))
  }
  if (result.row.everyAlgorithm) {
    merge(
      'algorithms',
      ALGORITHMS,
      ROWS.filter((row) => row.everyAlgorithm),
      algorithmsLines(result),
    )
  }
  writeSection('setup', await describeSetup())
  writeChart(
    'benchmarks.svg',
    chart(Object.keys(SECTIONS).flatMap((name) => [...groupsOf(readSection(name)).values()])),
  )
}

function label({ title, unit }: Row): string {
  return `${title} (${unit})`
}

function comparisonLines({ row, ours, peers }: Result): string[][] {
  const main = ours.slice(0, MAIN_ALGORITHMS.length)
  return row.peers.map((peer, index) => [
    ...(index === 0 ? [label(row), main.map(figure).join(' / ')] : ['', '']),
    peer,
    figure(peers[index]),
    main.map((own) => ratioText(peers[index] / own)).join(' / '),
  ])
}

function algorithmsLines({ row, ours }: Result): string[][] {
  return row.everyAlgorithm ? [[label(row), ...ours.slice(MAIN_ALGORITHMS.length).map(figure)]] : []
}

function ratioText(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`
}
