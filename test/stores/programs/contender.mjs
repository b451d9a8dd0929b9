// One instance of a service, whose callers charge random keys without a pause. It says when its first caller has made
// `rounds` calls, and goes on until it is told to stop. With `slowMs`, the instance of seed 0 has a busy event loop.
import { once } from 'node:events'
import { consumeAll, createLimiter } from '@spillway/core'
import { seededIntegers } from '../../random.mjs'
import { connect } from './connect.mjs'

const { name, callers, seed, keys, parts, rounds, slowMs, ...connection } = JSON.parse(process.argv[2])
const policy = { algorithm: 'fixed-window', limit: 1e9, window: '365d' }
const limiter = createLimiter({ name, store: (await connect(connection)).store, ...policy })
const report = { policy, rounds: 0, degraded: 0, charges: Array(keys).fill(0) }
let stopped = false
const below = seededIntegers(seed + 1)

async function call() {
  const chosen = new Set()
  while (chosen.size < parts) chosen.add(below(keys))
  const decision = await consumeAll(
    Object.fromEntries([...chosen].map((key) => [`p${key}`, { limiter, key: `${key}` }])),
  )
  if (decision.degraded) report.degraded++
  else for (const key of chosen) report.charges[key]++
}

async function caller(_, index) {
  while (!stopped) {
    await call()
    if (index === 0 && ++report.rounds === rounds) process.send('enough')
  }
}

function stall() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, slowMs)
  if (!stopped) setImmediate(stall)
}

process.on('disconnect', () => process.exit())
process.send('ready')
await once(process, 'message')
process.once('message', () => {
  stopped = true
})
if (slowMs && seed === 0) stall()
await Promise.all(Array.from({ length: callers }, caller))
process.send(report)
