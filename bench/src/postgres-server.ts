import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

const script = (name: string) => import(new URL(`../../scripts/${name}.mjs`, import.meta.url).href)

/** Runs `work` with a PostgreSQL server on a free loopback port. It has the default settings, so a commit waits for the disk. */
export async function withPostgres<Result>(work: (ports: number[]) => Promise<Result>): Promise<Result> {
  const { findPostgres, installPostgres } = await script('postgres-programs')
  if (!findPostgres()) installPostgres()
  const { startPostgres } = await script('postgres-server')
  const server = await startPostgres({ settings: { fsync: 'on' } })
  try {
    return await work([server.port])
  } finally {
    await server.stop()
  }
}

export async function postgresVersion(): Promise<string | undefined> {
  const folder = (await script('postgres-programs')).findPostgres()
  if (!folder) return undefined
  const printed = execFileSync(join(folder, 'postgres'), ['--version'], { encoding: 'utf8' })
  return `PostgreSQL ${/\d+(\.\d+)?/.exec(printed)?.[0]}`
}
