// Makes 1,000 limiters on a shared store, and reports what each takes before its first call.
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { memoryInUse } from './memory-in-use.mjs'

const options = JSON.parse(process.argv[2])
// It never connects, since no call is made.
const store = redisStore({ client: new Redis({ lazyConnect: true }) })
const make = (index) => createLimiter({ name: `limiter ${index}`, store, ...options })
const limiters = [make(0)]
const baseline = memoryInUse()
while (limiters.length <= 1000) limiters.push(make(limiters.length))
console.log(JSON.stringify({ bytesEach: (memoryInUse() - baseline) / (limiters.length - 1) }))
