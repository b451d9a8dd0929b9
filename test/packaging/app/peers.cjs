// Prints the optional peers that are loaded before and after the observers, which are loaded only if asked for.
const loaded = () =>
  ['ioredis', 'redis', 'pg', 'prom-client', '@opentelemetry/api'].filter((name) =>
    Object.keys(require.cache).some((file) => file.includes(`/node_modules/${name}/`)),
  )

require('@spillway/core')
require('@spillway/express')
require('@spillway/fastify')
require('@spillway/koa')
require('@spillway/hono')
require('@spillway/fetch')
require('@spillway/redis')
require('@spillway/postgres')
const before = loaded()

if (process.argv[2] === 'observers') {
  require('@spillway/core/prometheus').prometheus()
  require('@spillway/core/opentelemetry').openTelemetry()
}
console.log(JSON.stringify({ before, after: loaded() }))
