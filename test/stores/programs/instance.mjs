// One instance of a service. It answers each message with the decisions of that many simultaneous calls,
// or with what that many simultaneous runs saw.
import { createLimiter } from '@spillway/core'
import { connect } from './connect.mjs'

const { clockSkew = 0, ...connection } = JSON.parse(process.argv[2])

const trueNow = Date.now
Date.now = () => trueNow() + clockSkew

const { store, add } = await connect(connection)

async function runAll(limiter, name, runs) {
  const seen = []
  const work = async (index) => {
    const run = { index, at: trueNow() }
    seen.push(run)
    run.inFlight = await add(`in-flight:${name}`, 1)
    await add(`in-flight:${name}`, -1)
  }
  await Promise.all(Array.from({ length: runs }, (_, index) => limiter.run('key', () => work(index))))
  return seen
}

process.on('disconnect', () => process.exit())
process.on('message', async ({ options, calls, runs }) => {
  const limiter = createLimiter({ store, ...options })
  if (runs) return process.send(await runAll(limiter, options.name, runs))
  const decisions = await Promise.all(Array.from({ length: calls }, () => limiter.consume('key')))
  process.send(decisions.map(({ allowed, remaining, degraded }) => ({ allowed, remaining, degraded })))
})
process.send('ready')
