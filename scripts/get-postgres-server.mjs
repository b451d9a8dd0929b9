// Runs before the tests. Without a server the PostgreSQL suites are skipped, except under CI=true.
import { findPostgres, installPostgres, NO_POSTGRES } from './postgres-programs.mjs'

try {
  if (!findPostgres()) installPostgres()
} catch (error) {
  console.error(`${error.message}\n${NO_POSTGRES}`)
  if (process.env.CI === 'true') process.exit(1)
  console.error('THE POSTGRESQL TESTS WILL BE SKIPPED.')
}
