const { memoryStore } = require('@spillway/core')
const { rateLimit: express } = require('@spillway/express')
const { rateLimit: fastify } = require('@spillway/fastify')
const { rateLimit: fetch } = require('@spillway/fetch')
const { rateLimit: hono } = require('@spillway/hono')
const { rateLimit: koa } = require('@spillway/koa')
const { statuses } = require('./statuses.cjs')

require('@spillway/redis')
require('@spillway/postgres')
require('@spillway/core/prometheus')
require('@spillway/core/opentelemetry')

test('the second request is denied', async () => {
  const seen = await statuses({ express, fastify, koa, hono, fetch }, memoryStore())
  expect(seen).toEqual({
    express: [200, 429],
    fastify: [200, 429],
    koa: [200, 429],
    hono: [200, 429],
    fetch: [200, 429],
  })
}, 60_000)
