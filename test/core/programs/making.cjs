// Makes everything under spies, which are in place before Spillway loads. Prints what they saw.
const nodeCrypto = require('node:crypto')
const { EventEmitter } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')

const seen = new Set()
function spy(kind, owner, names) {
  for (const name of names) {
    const real = owner[name]
    owner[name] = (...args) => seen.add(kind) && real.apply(owner, args)
  }
}
spy('timer', globalThis, ['setTimeout', 'setInterval', 'setImmediate'])
spy('random', Math, ['random'])
spy('random', nodeCrypto, ['randomUUID', 'randomBytes', 'randomFillSync', 'randomInt'])
spy('random', crypto, ['randomUUID', 'getRandomValues'])
process.emitWarning = () => {}
const refusing = (kind) => () => {
  seen.add(kind)
  throw new Error('down')
}
const rejecting = (kind) => async () => refusing(kind)()

const core = require('@spillway/core')
const redis = Object.assign(new EventEmitter(), {
  status: 'wait',
  connect: rejecting('Redis'),
  evalsha: rejecting('Redis'),
})
const pool = Object.assign(new EventEmitter(), { totalCount: 0, options: {}, connect: refusing('PostgreSQL') })
const database = { exec: refusing('SQLite'), prepare: refusing('SQLite') }
const custom = core.customStore({ read: rejecting('custom'), swap: rejecting('custom'), timeout: 50 })
const stores = [
  core.memoryStore(),
  require('@spillway/redis').redisStore({ client: redis, timeout: 50 }),
  require('@spillway/postgres').postgresStore({ pool, timeout: 50 }),
  require('@spillway/sqlite').sqliteStore({ database, timeout: 50 }),
  custom,
]
const withAdmin = process.argv[2] === 'true'
const adapters = ['express', 'koa', 'hono', 'fetch'].map((name) => require(`@spillway/${name}`))
const observers = [core.alerts({ notify() {} }), { decision() {} }]
const limiters = stores.map((store) => {
  const policies = [
    { limit: 5, window: '1m' },
    { algorithm: 'fixed-window', limit: 50, window: 'month' },
  ]
  const options = { name: 'api', store, policies, admin: withAdmin && store !== custom, prefetch: true, observers }
  for (const { rateLimit } of adapters) rateLimit({ ...options, key: () => 'key' })
  adapters[0].rateLimit({ ...options, apiKey: { lookup: () => undefined } })
  core.createLimiter({ name: 'slots', store, algorithm: 'concurrency', limit: 1 })
  return core.createLimiter(options)
})
for (const { shed } of adapters) shed({ observers })
core.createShedder()

const whileMaking = [...seen]
sleep(50).then(async () => {
  const beforeCalls = [...seen]
  await Promise.all(limiters.map((limiter) => limiter.consume('key')))
  console.log(JSON.stringify({ whileMaking, beforeCalls, afterCalls: [...seen] }))
})
