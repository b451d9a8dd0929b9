import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { installTool, onPath, toolPath } from './tools.mjs'

const DEBIAN = '/usr/lib/postgresql'
export const isRoot = process.getuid?.() === 0
// Root runs the server as another user, who may be unable to read the checkout.
const TOOL = ['postgresql=18', 'initdb', isRoot ? '/var/cache/spillway-tools' : undefined]

export const NO_POSTGRES =
  'There is no PostgreSQL server to test with. Install one (`apt install postgresql`, `brew install postgresql`), ' +
  'set POSTGRES_BIN to the folder of its programs, or put micromamba on PATH and run `npm test` again.'
export const NO_PGBOUNCER =
  'There is no PgBouncer to test with. Install it (`apt install pgbouncer`, `brew install pgbouncer`).'

/** The folder that holds `initdb` and `postgres`, if there is one. */
export function findPostgres() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN
  const newestFirst = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : []
  return [onPath(['initdb']), ...newestFirst.map((major) => join(DEBIAN, major, 'bin/initdb')), toolPath(...TOOL)]
    .filter((initdb) => initdb && existsSync(initdb))
    .map((initdb) => dirname(realpathSync(initdb)))
    .find((folder) => existsSync(join(folder, 'postgres')))
}

export const installPostgres = () => installTool(...TOOL)

export const findPgBouncer = () => onPath(['pgbouncer'])
