// Reports the bytes kept for each key, where a key is the first `length` characters of a 20 kB text.
import { createLimiter } from '@spillway/core'
import { memoryInUse } from './memory-in-use.mjs'

const { length } = JSON.parse(process.argv[2])
const count = 5000
const keyOf = (index) => Buffer.alloc(20_000, `${index}-`).toString().slice(0, length)
const limiter = createLimiter({ limit: 1, window: '1h' })

const baseline = memoryInUse()
for (let index = 0; index < count; index++) limiter.consumeSync(keyOf(index))
const bytesPerKey = (memoryInUse() - baseline) / count
console.log(JSON.stringify({ bytesPerKey, firstKeyKept: !limiter.consumeSync(keyOf(0)).allowed }))
