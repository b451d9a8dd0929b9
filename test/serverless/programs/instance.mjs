// One instance of a serverless function. It serves one request for each message, and stops itself with SIGSTOP the moment
// that the response is complete, as a platform would.
import { writeSync } from 'node:fs'
import serverlessExpress from '@codegenie/serverless-express'
import * as forExpress from '@spillway/express'
import * as forFetch from '@spillway/fetch'
import * as forHono from '@spillway/hono'
import * as forKoa from '@spillway/koa'
import express from 'express'
import { Hono } from 'hono'
import { handle } from 'hono/aws-lambda'
import Koa from 'koa'
import serverlessHttp from 'serverless-http'
import { connect } from '../../stores/programs/connect.mjs'

const { store } = await connect(JSON.parse(process.argv[2]))
const event = {
  version: '2.0',
  rawPath: '/',
  rawQueryString: '',
  headers: { host: 'localhost' },
  requestContext: { http: { method: 'GET', path: '/', sourceIp: '192.0.2.1' } },
}
const lambda = async (handler) => (await handler(event, {})).statusCode
const chunk = new TextEncoder().encode('data')
const tick = () => new Promise((resolve) => setTimeout(resolve, 5))

async function read(responding) {
  const response = await responding
  await response.text()
  return response.status
}

/** Each runs `work` on the decision, and answers with `status`. */
const onExpress = (wrap) => (options, status, work) => {
  const app = express().use(forExpress.rateLimit(options))
  app.use((req, res) => {
    res.status(status).json({})
    work(req.rateLimit)
  })
  return lambda(wrap(app))
}
const platforms = {
  'a fetch handler'(options, status, work) {
    const handler = forFetch.rateLimit(options)((request) => {
      work(forFetch.decisionOf(request))
      return Response.json({}, { status })
    })
    return read(handler(new Request('http://localhost/')))
  },
  'a fetch handler that streams'(options, status, work) {
    const handler = forFetch.rateLimit(options)((request) => {
      async function start(controller) {
        controller.enqueue(chunk)
        await tick()
        work(forFetch.decisionOf(request))
        controller.close()
      }
      return new Response(new ReadableStream({ start }), { status })
    })
    return read(handler(new Request('http://localhost/')))
  },
  'hono/aws-lambda'(options, status, work) {
    const app = new Hono().use(forHono.rateLimit(options)).get('/', (c) => {
      work(c.get('rateLimit'))
      return c.text('ok', status)
    })
    return lambda(handle(app))
  },
  'Express under serverless-http': onExpress(serverlessHttp),
  'Express under serverless-express': onExpress((app) => serverlessExpress({ app })),
  'Koa under serverless-express'(options, status, work) {
    const app = new Koa().use(forKoa.rateLimit(options)).use((context) => {
      work(context.state.rateLimit)
      Object.assign(context, { body: 'ok', status })
    })
    return lambda(serverlessExpress({ app }))
  },
}

process.on('disconnect', () => process.exit())
process.on('message', async ({ platform, options, status = 200, settle }) => {
  const work = (decision) => settle !== undefined && void (decision.parts.one ?? decision).settle(settle)
  const own = { store, key: () => 'key', ...options }
  const answer = await platforms[platform](own, status, work)
  writeSync(1, `${answer}\n`)
  process.kill(process.pid, 'SIGSTOP')
})
process.send('ready')
