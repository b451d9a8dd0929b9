// Gets 1,000 clients denied, floods the store with two million one-off keys, and reports what that did.
import { createLimiter, memoryStore } from '@spillway/core'
import { memoryInUse } from './memory-in-use.mjs'

const policy = JSON.parse(process.argv[2])
const baseline = memoryInUse()
let now = 0
const store = memoryStore({ maxKeys: 50_000, clock: () => now })
const limiter = createLimiter({ ...policy, window: '1h', name: 'flood', store })

const clients = Array.from({ length: 1000 }, (_, index) => `client-${index}`)
for (const client of clients) {
  limiter.consumeSync(client, { cost: policy.limit })
  limiter.consumeSync(client)
}

function flood(from, to) {
  for (let index = from; index < to; index++) {
    now = Math.floor(index / 100)
    limiter.consumeSync(`one-off-${index}`)
  }
  return memoryInUse() - baseline
}

const early = flood(0, 200_000)
const late = flood(200_000, 2_000_000)
const freed = clients.filter((client) => limiter.consumeSync(client).allowed).length
console.log(JSON.stringify({ early, late, freed }))
