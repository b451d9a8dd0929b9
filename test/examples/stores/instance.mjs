// One instance of a service on an example store. It answers each message with the decisions of simultaneous calls.
import { createLimiter, customStore } from '@spillway/core'
import { connect } from './connect.mjs'

const { example, port } = JSON.parse(process.argv[2])
const { backend } = await connect[example](port)
// A starved machine must not pass for an outage.
const store = customStore({ ...backend, timeout: '15s' })

process.on('disconnect', () => process.exit())
process.on('message', async ({ options, calls }) => {
  const limiter = createLimiter({ store, ...options })
  const decisions = await Promise.all(Array.from({ length: calls }, () => limiter.consume('key')))
  process.send(decisions.map(({ allowed, remaining, degraded }) => ({ allowed, remaining, degraded })))
})
process.send('ready')
