import { createRequire } from 'node:module'
import { join } from 'node:path'

/** The token bucket of the last release, as a contender. */
export const RELEASED = 'last release'

/** Today's token bucket with `admin: true`. */
export const WITH_ADMIN = '`admin: true`'

interface Packages {
  core: typeof import('@spillway/core')
  express: typeof import('@spillway/express')
  fastify: typeof import('@spillway/fastify')
  koa: typeof import('@spillway/koa')
  redis: typeof import('@spillway/redis')
}

const require = createRequire(import.meta.url)
const { buildReleased } = await import(new URL('../../../scripts/released.mjs', import.meta.url).href)

/** One of our packages, as the contender has it. */
export function spillway<Name extends keyof Packages>(contender: string, name: Name): Packages[Name] {
  return require(contender === RELEASED ? join(buildReleased(), 'dist', name) : `@spillway/${name}`)
}
