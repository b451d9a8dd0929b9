import { createRequire } from 'node:module'
import { join } from 'node:path'
import { RELEASED } from './names.js'

interface Packages {
  core: typeof import('@spillway/core')
  express: typeof import('@spillway/express')
  fastify: typeof import('@spillway/fastify')
  hono: typeof import('@spillway/hono')
  nest: typeof import('@spillway/nest')
  postgres: typeof import('@spillway/postgres')
  koa: typeof import('@spillway/koa')
  redis: typeof import('@spillway/redis')
  sqlite: typeof import('@spillway/sqlite')
}

const require = createRequire(import.meta.url)
const { buildReleased } = await import(new URL('../../../scripts/released.mjs', import.meta.url).href)

/** One of our packages, as the contender has it. */
export function spillway<Name extends keyof Packages>(contender: string, name: Name): Packages[Name] {
  if (contender !== RELEASED) return require(`@spillway/${name}`)
  const folder = join(buildReleased(), 'dist', name)
  if (name === 'nest') shareWith(folder, '@nestjs/core')
  return require(folder)
}

/** A release has its own copy of each peer, but Nest finds a provider by its class. */
function shareWith(folder: string, peer: string): void {
  const theirs = require.resolve(peer, { paths: [folder] })
  require.cache[theirs] = { exports: require(peer), loaded: true } as NodeJS.Module
}
