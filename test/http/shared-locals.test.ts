import { createServer } from 'node:http'
import { rateLimit } from '@spillway/express'
import { describe, expect, test } from 'vitest'
import { listen } from './client.js'
import { expressVersions } from './frameworks.js'

describe.each(expressVersions)('$name', ({ express }) => {
  test.each([
    ['app.locals', (app) => app.locals],
    ['one object', () => ({ site: 'example' })],
    ['a frozen object', () => Object.freeze({ site: 'example' })],
  ])('each request is charged once when every res.locals is %s', async (_name, localsOf) => {
    const app = express()
    const locals = localsOf(app)
    const limit = rateLimit({ limit: 3, window: '1h' })
    app.use((_req, res, next) => {
      res.locals = locals
      next()
    })
    app.use(limit, limit, (_req, res) => res.end())
    const { url } = await listen(createServer(app))

    const answers = []
    for (let sent = 0; sent < 4; sent++) {
      const { status, headers } = await fetch(url, { method: 'HEAD' })
      answers.push(`${status} ${headers.get('ratelimit-remaining')} ${headers.get('ratelimit-policy')}`)
    }
    expect(answers).toEqual(['200 2 3;w=3600', '200 1 3;w=3600', '200 0 3;w=3600', '429 0 3;w=3600'])
  })
})
