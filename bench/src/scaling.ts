import { measure } from './measure.js'
import { figure, table } from './report/table.js'
import { MAIN_ALGORITHMS, OTHER_ALGORITHMS } from './rows.js'
import { LAPSING } from './workloads/history.js'

const LIMITS = [1000, 10_000, 100_000]
const KINDS = [...MAIN_ALGORITHMS, ...OTHER_ALGORITHMS, 'concurrency', LAPSING]

/** A table of nanoseconds a call, as `limit` and with it the key's history grows. The limits are the contenders. */
export async function measureScaling(): Promise<string> {
  const lines: string[][] = []
  for (const server of [undefined, 'Redis'] as const) {
    for (const kind of KINDS) {
      const medians = await measure(
        { workload: 'history', settings: { kind } },
        LIMITS.map(String),
        { warmUps: 3, rounds: 15, processes: 1 },
        server,
      )
      lines.push([server ?? 'memory', kind, ...medians.map(figure)])
    }
  }
  return table(['store', 'algorithm', ...LIMITS.map((limit) => `\`limit\` ${limit.toLocaleString('en')}`)], lines)
}
