// Eight rounds of 100,000 one-off keys, each after the last has expired. The store is never full.
import { createLimiter, memoryStore } from '@spillway/core'
import { memoryInUse } from './memory-in-use.mjs'

const baseline = memoryInUse()
let now = 0
const store = memoryStore({ clock: () => now })
const limiter = createLimiter({ ...JSON.parse(process.argv[2]), window: '1s', name: 'expiry', store })

const rounds = []
for (let round = 0; round < 8; round++) {
  now += 10_000
  for (let index = 0; index < 100_000; index++) limiter.consumeSync(`${round}-${index}`)
  rounds.push(memoryInUse() - baseline)
}
console.log(JSON.stringify({ rounds, lastKeyKept: (await limiter.peek('7-0')).resetMs > 0 }))
