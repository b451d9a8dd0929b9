// Only type-checked. Each expected error shows that a type has not decayed to `any`.
import { createLimiter, type Decision } from '@spillway/core'
import { openTelemetry } from '@spillway/core/opentelemetry'
import { prometheus } from '@spillway/core/prometheus'
import { rateLimit as forExpress } from '@spillway/express'
import { rateLimit as forFastify } from '@spillway/fastify'
import { decisionOf, rateLimit as forFetch } from '@spillway/fetch'
import { rateLimit as forHono } from '@spillway/hono'
import { rateLimit as forKoa } from '@spillway/koa'
import { postgresStore } from '@spillway/postgres'
import { redisStore } from '@spillway/redis'
import express from 'express'
import fastify from 'fastify'
import { Hono } from 'hono'
import { Redis } from 'ioredis'
import Koa from 'koa'
import { Pool } from 'pg'

const options = { name: 'api', store: redisStore({ client: new Redis() }), observers: [prometheus(), openTelemetry()] }
const decisions: (Decision | undefined)[] = []

// @ts-expect-error
createLimiter({ ...options, algorithm: 'none' })

express()
  .use(forExpress(options))
  .get('/', (request) => {
    decisions.push(request.rateLimit)
    // @ts-expect-error
    request.rateLimit?.missing
  })

fastify()
  .register(forFastify, options)
  .get('/', { config: { rateLimit: { limit: 1 } } }, (request) => {
    decisions.push(request.rateLimit)
    // @ts-expect-error
    request.rateLimit?.missing
  })

new Koa().use(forKoa(options)).use((ctx) => {
  decisions.push(ctx.state.rateLimit)
  // @ts-expect-error
  ctx.state.rateLimit?.missing
})

new Hono().use(forHono(options)).get('/', (c) => {
  decisions.push(c.get('rateLimit'))
  // @ts-expect-error
  return c.text(c.get('rateLimit')?.missing)
})

forFetch({ ...options, key: (request) => request.url })((request) => {
  decisions.push(decisionOf(request))
  // @ts-expect-error
  return new Response(decisionOf(request)?.missing)
})

createLimiter({ name: 'api', store: postgresStore({ pool: new Pool() }) })
// @ts-expect-error
postgresStore({ pool: 'postgres://' })
