// A package with a core of its own would throw errors of another class.
import { createRequire } from 'node:module'
import { SpillwayError } from '@spillway/core'
import { rateLimit as express } from '@spillway/express'
import { rateLimit as fetch } from '@spillway/fetch'
import { rateLimit as hono } from '@spillway/hono'
import { rateLimit as koa } from '@spillway/koa'
import { RateLimitModule } from '@spillway/nest'
import { postgresStore } from '@spillway/postgres'
import { redisStore } from '@spillway/redis'
import { sqliteStore } from '@spillway/sqlite'

function throwsOurs(make) {
  try {
    make({ unknownOption: true })
  } catch (error) {
    return error instanceof SpillwayError
  }
}

console.log(
  JSON.stringify({
    sameFromRequire: createRequire(import.meta.url)('@spillway/core').SpillwayError === SpillwayError,
    express: throwsOurs(express),
    koa: throwsOurs(koa),
    hono: throwsOurs(hono),
    fetch: throwsOurs(fetch),
    nest: throwsOurs(RateLimitModule.forRootAsync),
    postgres: throwsOurs(postgresStore),
    redis: throwsOurs(redisStore),
    sqlite: throwsOurs(sqliteStore),
  }),
)
