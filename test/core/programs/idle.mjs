// Leaves usage that lasts a day, and has nothing more to do.
import { createLimiter } from '@spillway/core'

const limiter = createLimiter({ limit: 1, window: '1d' })
await limiter.consume('key')
console.log(JSON.stringify({ allowed: (await limiter.consume('key')).allowed }))
