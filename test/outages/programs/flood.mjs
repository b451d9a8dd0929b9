// Admits a million keys in an outage, and reports what that took and what the store's return brought.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter, memoryStore } from '@spillway/core'
import { memoryInUse } from '../../core/programs/memory-in-use.mjs'
import { connect } from '../../stores/programs/connect.mjs'

const warnings = []
process.on('warning', ({ code }) => warnings.push(code))
const { store } = await connect({ ...JSON.parse(process.argv[2]), fallback: memoryStore({ maxKeys: 50_000 }) })
const daily = { algorithm: 'fixed-window', limit: 100, window: '1d' }
const limiter = createLimiter({ name: 'flood', store, ...daily, plans: { paying: { ...daily, window: '30d' } } })
const ask = async (message) => process.send(message) && once(process, 'message')
await limiter.peek('')

await ask('ready')
while (!(await limiter.peek('')).degraded);
const baseline = memoryInUse()
await limiter.consume('customer', { plan: 'paying', cost: 42 })
async function flood(from, to) {
  for (let key = from; key < to; key++) await limiter.consume(`${key}`)
  return memoryInUse() - baseline
}
const early = await flood(0, 200_000)
const late = await flood(200_000, 1_000_000)

await ask('flooded')
while ((await limiter.peek('')).degraded) await sleep(10)
// Another limiter name on the same store has no debts, so its calls go on beside the payments.
const bystander = createLimiter({ name: 'bystander', store, limit: 1e9 })
let degraded = 0
const until = performance.now() + 2000
while (performance.now() < until) degraded += Number((await bystander.consume('key')).degraded)
await store.close()
process.send({ early, late, degraded, warnings })
