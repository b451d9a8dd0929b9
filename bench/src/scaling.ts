import { measure } from './measure.js'
import { figure, table } from './report/table.js'
import { MAIN_ALGORITHMS, OTHER_ALGORITHMS } from './rows.js'

const LIMITS = [1000, 10_000, 100_000]
const ALGORITHMS = [...MAIN_ALGORITHMS, ...OTHER_ALGORITHMS, 'concurrency']

/** A table of nanoseconds a call, as `limit` and with it the key's history grows. */
export async function measureScaling(): Promise<string> {
  const lines: string[][] = []
  for (const [store, redisNodes] of [
    ['memory', 0],
    ['Redis', 1],
  ] as const) {
    for (const limit of LIMITS) {
      const medians = await measure(
        { workload: 'history', settings: { limit } },
        ALGORITHMS,
        { warmUps: 2, rounds: 7 },
        redisNodes,
      )
      lines.push([store, limit.toLocaleString('en'), ...medians.map(figure)])
    }
  }
  return table(['store', '`limit`', ...ALGORITHMS], lines)
}
