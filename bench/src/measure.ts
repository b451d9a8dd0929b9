import { BARE } from './contenders/names.js'
import { contest, type Schedule, type Work } from './contest.js'
import { withPostgres } from './postgres-server.js'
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
  const measureSome = (some: readonly string[]): Promise<number[]> => measure(row, some, row.schedule, row.server)
  const means = row.sideBySide
    ? (await Promise.all(contenders.map((contender) => measureSome([contender])))).flat()
    : await measureSome(contenders)
  const bare = row.lessBare ? (means.pop() as number) : 0
  const figures = means.map((mean) => mean - bare)
  return { row, ours: figures.slice(0, algorithms.length), peers: figures.slice(algorithms.length) }
}

export type Server = 'Redis' | 'Redis Cluster' | 'PostgreSQL'

export function measure(
  work: Work,
  contenders: readonly string[],
  schedule: Schedule,
  server?: Server,
): Promise<number[]> {
  if (server === undefined) return contest(work, contenders, schedule)
  const on = (ports: number[]): Promise<number[]> =>
    contest({ ...work, settings: { ...work.settings, ports } } as Work, contenders, schedule)
  return server === 'PostgreSQL' ? withPostgres(on) : withRedis(server === 'Redis' ? 1 : 3, on)
}
