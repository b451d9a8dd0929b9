import { createServer } from 'node:http'
import express from 'express'
import Fastify from 'fastify'
import Koa from 'koa'
import { describe, expect, test } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const ORIGIN = 'https://app.example'
const asWritten = sampleFinder('docs/recipes.md', 'cors')
const limiterFirst = sampleFinder('docs/recipes.md', 'cors-swapped', (code) =>
  code.replace(/^(.*\(cors\b.*\n)(.*\(rateLimit\b.*\n)/m, '$2$1'),
)
freezeClock()

const SERVERS = {
  async cors(protect) {
    const app = express()
    protect(app, ORIGIN)
    return createServer(app.get('/', (_req, res) => res.send('ok')))
  },
  async '@fastify/cors'(protect) {
    const app = Fastify()
    await protect(app, ORIGIN)
    await app.get('/', () => 'ok').ready()
    return app.server
  },
  async '@koa/cors'(protect) {
    const app = new Koa()
    protect(app, ORIGIN)
    app.use((ctx) => {
      ctx.body = 'ok'
    })
    return createServer(app.callback())
  },
}

describe.each(Object.keys(SERVERS))('the recipe for %s', { timeout: 60_000 }, (name) => {
  /** Calls as a browser does, with a preflight before each request, until a request is denied. */
  async function callUntilDenied(sampleWith) {
    const { protect } = await sampleWith(`from '${name}'`)
    const { request, get } = await listen(await SERVERS[name](protect))
    const preflight = () => request.options('/').set({ Origin: ORIGIN, 'Access-Control-Request-Method': 'GET' })
    for (let admitted = 0; admitted <= 100; admitted++) {
      const { status: preflightStatus } = await preflight()
      const { status, headers } = await get('/', { Origin: ORIGIN })
      if (status !== 200) return { admitted, preflightStatus, status, headers }
    }
    throw new Error('Nothing was denied')
  }

  test('charges no preflight, and lets the page read the 429 and its headers', async () => {
    const { headers, ...seen } = await callUntilDenied(asWritten)
    expect(seen).toEqual({ admitted: 100, preflightStatus: 204, status: 429 })
    expect(headers['access-control-allow-origin']).toBe(ORIGIN)
    const exposed = headers['access-control-expose-headers'].toLowerCase().split(/, ?/)
    const sent = Object.keys(headers).filter((header) => /ratelimit|retry-after/.test(header))
    expect(exposed.sort()).toEqual(sent.sort())
  })

  test('in the other order, charges preflights and hides the 429', async () => {
    const { headers, ...seen } = await callUntilDenied(limiterFirst)
    expect(seen).toEqual({ admitted: 50, preflightStatus: 429, status: 429 })
    expect(headers).not.toHaveProperty('access-control-allow-origin')
  })
})
