// Charges each of `keys` keys `calls` times, a millisecond apart, and reports the most memory that the store took.
import { createLimiter, memoryStore } from '@spillway/core'
import { memoryInUse } from './memory-in-use.mjs'

const { policy, maxBytes, keys, calls } = JSON.parse(process.argv[2])
const warnings = []
process.on('warning', ({ code }) => warnings.push(code))
const baseline = memoryInUse()
let now = 0
const limiter = createLimiter({ ...policy, name: 'heap', store: memoryStore({ maxBytes, clock: () => now }) })

let most = 0
for (let call = 1; call <= keys * calls; call++) {
  now++
  limiter.consumeSync(`key-${Math.ceil(call / calls)}`)
  if (call % ((keys * calls) / 4) === 0) most = Math.max(most, memoryInUse() - baseline)
}
const lastKeyKept = (await limiter.peek(`key-${keys}`)).remaining < policy.limit
setImmediate(() => console.log(JSON.stringify({ most, lastKeyKept, warnings })))
