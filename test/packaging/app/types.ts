// Only type-checked. Each expected error shows that a type has not decayed to `any`.
import { createLimiter, type Decision } from '@spillway/core'
import { openTelemetry } from '@spillway/core/opentelemetry'
import { prometheus } from '@spillway/core/prometheus'
import { rateLimit as forExpress } from '@spillway/express'
import { rateLimit as forFastify } from '@spillway/fastify'
import { rateLimit as forKoa } from '@spillway/koa'
import { redisStore } from '@spillway/redis'
import express from 'express'
import fastify from 'fastify'
import { Redis } from 'ioredis'
import Koa from 'koa'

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
