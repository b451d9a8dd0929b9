import { postgresStore as hitlimitStore } from '@joint-ops/hitlimit/stores/postgres'
import { Pool } from 'pg'
import { RateLimiterPostgres } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import { admittedByStore, type Decider } from './decider.js'
import { spillway } from './spillway.js'

/** Every contender has a table of its own, and a `pg` pool of the default size, which is 10. */
export async function postgresDecider(name: string, allowance: Allowance, port: number): Promise<Decider> {
  const { limit, windowMs } = allowance
  const pool = new Pool({ host: '127.0.0.1', port, user: 'postgres', database: 'postgres' })
  const table = `usage_${process.pid}`
  if (name === 'hitlimit') {
    const store = hitlimitStore({ pool, tablePrefix: table })
    return {
      call: (key) => store.hit(key, windowMs, limit),
      admitted: ({ count }: { count: number }) => count <= limit,
    }
  }
  if (name === 'rate-limiter-flexible') {
    const options = { storeClient: pool, storeType: 'pool', tableName: table, points: limit, duration: windowMs / 1000 }
    const limiter = await new Promise<RateLimiterPostgres>((resolve, reject) => {
      const made: RateLimiterPostgres = new RateLimiterPostgres(options, (error) =>
        error ? reject(error) : resolve(made),
      )
    })
    return { call: (key) => limiter.consume(key), admitted: () => true }
  }
  const store = spillway(name, 'postgres').postgresStore({ pool, table, timeout: '5s' })
  const limiter = spillway(name, 'core').createLimiter({ ...policyOf(name, allowance), name: 'api', store })
  return { call: (key) => limiter.consume(key), admitted: admittedByStore }
}
