import Database from 'better-sqlite3'
import { RateLimiterSQLite } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import { admittedByStore, type Decider } from './decider.js'
import { spillway } from './spillway.js'

export async function sqliteDecider(name: string, allowance: Allowance, file: string): Promise<Decider> {
  const database = new Database(file)
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL')
  if (name === 'rate-limiter-flexible') {
    const terms = { points: allowance.limit, duration: allowance.windowMs / 1000 }
    const options = { storeClient: database, storeType: 'better-sqlite3', tableName: 'usage', ...terms }
    const limiter = await new Promise<RateLimiterSQLite>((resolve, reject) => {
      const made: RateLimiterSQLite = new RateLimiterSQLite(options, (error) => (error ? reject(error) : resolve(made)))
    })
    return { call: (key) => limiter.consume(key), admitted: () => true }
  }
  const store = spillway(name, 'sqlite').sqliteStore({ database, timeout: '5s' })
  const limiter = spillway(name, 'core').createLimiter({ ...policyOf(name, allowance), name: 'api', store })
  return { call: (key) => limiter.consume(key), admitted: admittedByStore }
}
