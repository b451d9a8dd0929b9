// One instance of a service. It makes each user's calls at once, and answers with who was admitted.
import { consumeAll, createLimiter } from '@spillway/core'
import { connect } from './connect.mjs'

const { limits, users, rounds, reversed, ...connection } = JSON.parse(process.argv[2])
const { store } = await connect(connection)
const limiters = limits.map((options) => createLimiter({ store, ...options }))

async function call(keys) {
  const parts = limiters.map((limiter, index) => [limits[index].name, { limiter, key: keys[index] }])
  const { allowed, degraded } = await consumeAll(Object.fromEntries(reversed ? parts.reverse() : parts))
  return { keys, allowed, degraded }
}

process.on('disconnect', () => process.exit())
process.on('message', async () => {
  const calls = []
  for (let round = 0; round < rounds; round++)
    calls.push(...(await Promise.all((reversed ? users.toReversed() : users).map(call))))
  process.send(calls)
})
process.send('ready')
