// One of many instances, with the default timeout. It makes `calls` calls, one every `everyMs`, and waits for none between.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { consumeAll, createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'

const { connection } = JSON.parse(process.argv[2])
const warnings = []
process.on('warning', ({ message }) => warnings.push(message))
const store = postgresStore({ pool: new pg.Pool(connection) })
const quota = createLimiter({ name: 'quota', store, algorithm: 'fixed-window', limit: 1000, window: '1d' })
const log = (name, options) => createLimiter({ name, store, algorithm: 'sliding-window', window: '15m', ...options })
const login = {
  pair: { limiter: log('pair', { limit: 5, blockFor: ['15m', '1h', '1d'] }), key: 'admin 203.0.113.7' },
  address: { limiter: log('address', { limit: 20 }), key: '203.0.113.7' },
  name: { limiter: log('name', { limit: 50, window: '1h' }), key: 'admin' },
}
const kinds = {
  quota: () => quota.consume('key'),
  login: () => consumeAll(login),
  // All instances meet each new address at the same moment.
  spray: (call) =>
    consumeAll({
      pair: { ...login.pair, key: `root ${call}` },
      address: { ...login.address, key: `${call}` },
      name: { ...login.name, key: 'root' },
    }),
}

process.on('disconnect', () => process.exit())
await quota.peek('key')
process.send('ready')
for (;;) {
  const [{ kind, calls, everyMs }] = await once(process, 'message')
  const made = []
  while (made.length < calls) {
    made.push(kinds[kind](made.length))
    await sleep(everyMs)
  }
  const decisions = await Promise.all(made)
  const count = (field) => decisions.filter((decision) => decision[field]).length
  process.send({ allowed: count('allowed'), degraded: count('degraded'), warnings: warnings.splice(0) })
}
