import type { Result } from '../measure.js'
import { MAIN_ALGORITHMS, OTHER_ALGORITHMS } from '../rows.js'
import { figure, table } from './table.js'

/** How many times better than a peer's `theirs` each of the main algorithms did. */
export function ratios({ ours }: Result, theirs: number): number[] {
  return ours.slice(0, MAIN_ALGORITHMS.length).map((own) => theirs / own)
}

export function ratioText(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`
}

export function comparisonTable(results: readonly Result[]): string {
  const lines = results.flatMap((result) =>
    result.row.peers.map((peer, index) => {
      const { row, ours, peers } = result
      const own = [`${row.title} (${row.unit})`, ours.slice(0, MAIN_ALGORITHMS.length).map(figure).join(' / ')]
      const against = ratios(result, peers[index])
      return [...(index === 0 ? own : ['', '']), peer, figure(peers[index]), against.map(ratioText).join(' / ')]
    }),
  )
  return table(['work', MAIN_ALGORITHMS.join(' / '), 'peer', "peer's", 'ratio'], lines)
}

export function algorithmsTable(results: readonly Result[]): string {
  const lines = results
    .filter(({ row }) => row.everyAlgorithm)
    .map(({ row, ours }) => [`${row.title} (${row.unit})`, ...ours.slice(MAIN_ALGORITHMS.length).map(figure)])
  return table(['work', ...OTHER_ALGORITHMS], lines)
}
