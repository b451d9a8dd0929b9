// Runs before the tests. Without a server the Redis suites are skipped, except under CI=true.
import { findRedisServer, installRedisServer, NO_SERVER } from './redis-server.mjs'

try {
  if (!findRedisServer()) installRedisServer()
} catch (error) {
  console.error(`${error.message}\n${NO_SERVER}`)
  if (process.env.CI === 'true') process.exit(1)
  console.error('THE REDIS TESTS WILL BE SKIPPED.')
}
