// One instance of a service with `prefetch`. On each message its callers make `calls` calls, or stop at a denial.
import { setImmediate } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { connect } from './connect.mjs'

const { store } = await connect(JSON.parse(process.argv[2]))
const limiters = new Map()

process.on('disconnect', () => process.exit())
process.on('message', async ({ options, callers, calls, cost }) => {
  if (!limiters.has(options.name)) limiters.set(options.name, createLimiter({ store, prefetch: true, ...options }))
  const report = { admitted: 0, fromBatches: 0, degraded: 0 }
  let made = 0
  async function caller() {
    while (made++ < calls) {
      const pending = limiters.get(options.name).consume('key', { cost })
      const atOnce = await Promise.race([pending, setImmediate()])
      const { allowed, degraded } = await pending
      if (degraded) report.degraded++
      if (!allowed) return
      report.admitted += cost
      if (atOnce) report.fromBatches += cost
    }
  }
  await Promise.all(Array.from({ length: callers }, caller))
  process.send(report)
})
process.send('ready')
