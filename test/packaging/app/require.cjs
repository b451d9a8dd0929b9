const { memoryStore } = require('@spillway/core')
const { rateLimit: express } = require('@spillway/express')
const { rateLimit: fastify } = require('@spillway/fastify')
const { rateLimit: koa } = require('@spillway/koa')
const { statuses } = require('./statuses.cjs')

statuses({ express, fastify, koa }, memoryStore()).then((seen) => console.log(JSON.stringify(seen)))
