import { rateLimit as express } from '@spillway/express'
import { rateLimit as fastify } from '@spillway/fastify'
import { rateLimit as fetch } from '@spillway/fetch'
import { rateLimit as hono } from '@spillway/hono'
import { rateLimit as koa } from '@spillway/koa'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { statuses } from './statuses.cjs'

const client = new Redis({ host: '127.0.0.1', port: Number(process.argv[2]) })

client.once('ready', async () => {
  console.log(
    JSON.stringify(await statuses({ express, fastify, koa, hono, fetch }, redisStore({ client, timeout: '10s' }))),
  )
  client.disconnect()
})
