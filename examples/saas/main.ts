import { once } from 'node:events'
import { type Alert, alerts, memoryStore } from '@spillway/core'
import { prometheus } from '@spillway/core/prometheus'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { Registry } from 'prom-client'
import { createApi } from './api.js'
import { createInternal } from './internal.js'
import { createLimits } from './limits.js'
import { serve } from './serve.js'
import { readSettings } from './settings.js'
import { tour } from './tour.js'

function logAlert(alert: Alert): void {
  // JSON would leave an error's message out.
  console.log(JSON.stringify(alert.type === 'store-down' ? { ...alert, error: String(alert.error) } : alert))
}

const settings = readSettings(process.env)
const stopSignal = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])

// The connection is not waited for, so that an instance can start while Redis is down.
const redis = settings.redisUrl ? new Redis(settings.redisUrl) : undefined
const registry = new Registry()
const store = redis ? redisStore({ client: redis, prefix: 'saas' }) : memoryStore()
const limits = createLimits(store, [prometheus({ registry }), alerts({ notify: logAlert })])

const api = await serve(createApi(limits, settings.trustedProxies), settings.api)
const internal = await serve(createInternal(limits, registry, settings.adminToken), settings.internal)
console.log(`Process ${process.pid} counts in ${redis ? 'Redis' : 'memory'}`)
console.log(`The API is listening on ${api.url}`)
console.log(`Metrics and admin are on ${internal.url}`)
console.log(tour(api.url, internal.url, settings))

await stopSignal
console.log('Stopping')
// Redis goes last: requests in flight still settle their costs and release their slots there.
await Promise.all([api.close(), internal.close()])
await store.close()
redis?.disconnect()
