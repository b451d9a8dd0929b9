// Takes a million keys over their limit within one millisecond, and reports the alerts and the memory that took.
import { alerts, createLimiter, memoryStore } from '@spillway/core'
import { memoryInUse } from '../../core/programs/memory-in-use.mjs'

let now = 0
Date.now = () => now
const sent = []
const observers = [alerts({ notify: (alert) => sent.push(alert), maxPerMinute: 2 })]
const limiter = createLimiter({ name: 'api', limit: 0, store: memoryStore({ maxKeys: 1000 }), observers })
const baseline = memoryInUse()

function cross(from, to) {
  for (let index = from; index < to; index++) limiter.consumeSync(`key-${index}`)
  return memoryInUse() - baseline
}

const early = cross(0, 200_000)
const late = cross(200_000, 1_000_000)
const atOnce = sent.length
now += 60_000
for (const key of ['key-0', 'key-1', 'last']) limiter.consumeSync(key)
const later = sent.slice(atOnce)
// Leaves an alert waiting, which must not keep the process alive.
cross(-5, 0)
console.log(JSON.stringify({ early, late, atOnce, later }))
