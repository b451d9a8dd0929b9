const { memoryStore } = require('@spillway/core')
const { rateLimit: express } = require('@spillway/express')
const { rateLimit: fastify } = require('@spillway/fastify')
const { rateLimit: koa } = require('@spillway/koa')
const { statuses } = require('./statuses.cjs')

require('@spillway/redis')
require('@spillway/core/prometheus')
require('@spillway/core/opentelemetry')

test('the second request is denied', async () => {
  const seen = await statuses({ express, fastify, koa }, memoryStore())
  expect(seen).toEqual({ express: [200, 429], fastify: [200, 429], koa: [200, 429] })
}, 60_000)
