const { once } = require('node:events')
const { serve } = require('@hono/node-server')
const express = require('express')
const fastify = require('fastify')
const { Hono } = require('hono')
const Koa = require('koa')

const host = '127.0.0.1'

const serveFetch = (fetch) => serve({ fetch, port: 0, hostname: host, overrideGlobalObjects: false })

const servers = {
  express: (rateLimit, options) =>
    express()
      .use(rateLimit(options), (_request, response) => response.send('ok'))
      .listen(0, host),
  async fastify(rateLimit, options) {
    const app = fastify()
    await app.register(rateLimit, options)
    await app.get('/', () => 'ok').listen({ port: 0, host })
    return app.server
  },
  koa: (rateLimit, options) =>
    new Koa()
      .use(rateLimit(options))
      .use((ctx) => {
        ctx.body = 'ok'
      })
      .listen(0, host),
  hono: (rateLimit, options) => serveFetch(new Hono().get('/', rateLimit(options), (c) => c.text('ok')).fetch),
  fetch: (rateLimit, options) => serveFetch(rateLimit({ ...options, key: () => 'caller' })(() => new Response('ok'))),
  // The adapter is a function that starts the app, since only nest.cjs loads Nest.
  nest: (start, options) => start(options, host),
}

/** Given each framework's `rateLimit`, the statuses of two requests under a limit of one. */
exports.statuses = async (adapters, store) => {
  const seen = {}
  for (const [name, rateLimit] of Object.entries(adapters)) {
    const server = await servers[name](rateLimit, { name, limit: 1, window: '1h', store })
    if (!server.listening) await once(server, 'listening')
    const status = async () => (await fetch(`http://${host}:${server.address().port}/`)).status
    seen[name] = [await status(), await status()]
    server.close()
    server.closeAllConnections()
  }
  return seen
}
