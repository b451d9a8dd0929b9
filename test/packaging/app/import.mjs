import { memoryStore } from '@spillway/core'
import { rateLimit as express } from '@spillway/express'
import { rateLimit as fastify } from '@spillway/fastify'
import { rateLimit as fetch } from '@spillway/fetch'
import { rateLimit as hono } from '@spillway/hono'
import { rateLimit as koa } from '@spillway/koa'
import { statuses } from './statuses.cjs'

console.log(JSON.stringify(await statuses({ express, fastify, koa, hono, fetch }, memoryStore())))
