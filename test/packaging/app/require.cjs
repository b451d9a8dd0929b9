const { memoryStore } = require('@spillway/core')
const { rateLimit: express } = require('@spillway/express')
const { rateLimit: fastify } = require('@spillway/fastify')
const { rateLimit: fetch } = require('@spillway/fetch')
const { rateLimit: hono } = require('@spillway/hono')
const { rateLimit: koa } = require('@spillway/koa')
const { statuses } = require('./statuses.cjs')

statuses({ express, fastify, koa, hono, fetch }, memoryStore()).then((seen) => console.log(JSON.stringify(seen)))
