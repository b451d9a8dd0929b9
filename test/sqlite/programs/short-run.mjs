// Uses each part of the store once, on whichever driver the runtime has, and prints what came of it.
import { consumeAll, createLimiter } from '@spillway/core'
import { sqliteStore } from '@spillway/sqlite'
import { driver, open } from './open.mjs'

const file = process.argv[2]
const stores = [1, 2].map(() => sqliteStore({ database: open(file), timeout: '15s' }))
const options = { name: 'api', algorithm: 'sliding-window', limit: 10, window: '1h', admin: true }
const limiters = stores.map((store) => createLimiter({ store, ...options }))
const [limiter] = limiters
const decisions = await Promise.all(Array.from({ length: 30 }, (_, index) => limiters[index % 2].consume('key')))
await limiter.admin.override({ limit: 12 })
const parts = await consumeAll({ one: { limiter, key: 'key' }, other: { limiter, key: 'other' } })

const holder = open(file)
holder.exec('BEGIN IMMEDIATE')
setTimeout(() => holder.exec('COMMIT'), 50)
const { remaining, degraded } = await limiter.consume('key')
const admitted = decisions.filter(({ allowed, degraded }) => allowed && !degraded).length
const overrides = (await limiters[1].admin.overrides()).map(({ limit }) => limit)
console.log(JSON.stringify({ driver, admitted, parts: parts.allowed, remaining, degraded, overrides }))
