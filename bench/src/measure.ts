import { BARE } from './contenders/apps.js'
import { contest, type Schedule, type Work } from './contest.js'
import { withRedis } from './redis-servers.js'
import { MAIN_ALGORITHMS, OTHER_ALGORITHMS, type Row } from './rows.js'

export interface Result {
  readonly row: Row
  /** In the order of the main algorithms, and then of the others if they were measured. */
  readonly ours: readonly number[]
  /** In the order of the row's peers. */
  readonly peers: readonly number[]
}

export async function measureRow(row: Row): Promise<Result> {
  const algorithms = row.own ?? [...MAIN_ALGORITHMS, ...(row.everyAlgorithm ? OTHER_ALGORITHMS : [])]
  const contenders = [...algorithms, ...row.peers, ...(row.lessBare ? [BARE] : [])]
  const medians = await measure(row, contenders, row.schedule, row.redisNodes)
  const bare = row.lessBare ? (medians.pop() as number) : 0
  const figures = medians.map((median) => median - bare)
  return { row, ours: figures.slice(0, algorithms.length), peers: figures.slice(algorithms.length) }
}

export function measure(
  work: Work,
  contenders: readonly string[],
  schedule: Schedule,
  redisNodes = 0,
): Promise<number[]> {
  if (redisNodes === 0) return contest(work, contenders, schedule)
  return withRedis(redisNodes, (ports) =>
    contest({ ...work, settings: { ...work.settings, ports } } as Work, contenders, schedule),
  )
}
