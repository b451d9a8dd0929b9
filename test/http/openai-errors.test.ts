import { once } from 'node:events'
import { customStore } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import express from 'express'
import OpenAI from 'openai'
import { describe, expect, onTestFinished, test } from 'vitest'
import { frameworks } from './frameworks.ts'
import { captureWarnings } from './warnings.ts'

describe('the openai client', () => {
  async function gateway(options) {
    let calls = 0
    const server = express()
      .use((_request, _response, next) => next(void calls++))
      .use(rateLimit({ headers: 'openai', ...options }))
      .use((_request, response) => response.json({ id: 'answer' }))
      .listen(0, '127.0.0.1')
    onTestFinished(() => server.close().closeAllConnections())
    await once(server, 'listening')
    const client = new OpenAI({ baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: 'test' })
    const ask = (options = {}) => client.chat.completions.create({ model: 'small', messages: [] }, options)
    return { ask, calls: () => calls }
  }

  test('retries a short limit', async () => {
    const { ask, calls } = await gateway({ limit: 1, window: '1500ms' })
    expect(await Promise.all([ask(), ask()])).toMatchObject([{ id: 'answer' }, { id: 'answer' }])
    expect(calls()).toBeGreaterThan(2)
  })

  test('fails at once on a spent quota, and says which and for how long', async () => {
    const { ask, calls } = await gateway({
      limits: { monthly: { algorithm: 'fixed-window', limit: 1, window: '30d' } },
    })
    await ask()
    const message = '429 Rate limit reached for monthly. Try again in about 30 days.'
    await expect(ask()).rejects.toMatchObject({ status: 429, code: 'insufficient_quota', message })
    expect(calls()).toBe(2)
  })

  test.each([101, 2 ** 53])('fails at once on a cost of %d, which can never fit', async (cost) => {
    const { ask, calls } = await gateway({ limits: { tokens: { limit: 100, cost: () => cost } } })
    const message = expect.stringMatching(/too large for tokens/)
    await expect(ask()).rejects.toMatchObject({ status: 429, code: 'request_too_large', message })
    expect(calls()).toBe(1)
  })

  test('is not told to send less under a limit of 0', async () => {
    const { ask, calls } = await gateway({ limits: { tokens: { limit: 0 } } })
    const message = '429 No allowance for tokens. Waiting will not help.'
    await expect(ask()).rejects.toMatchObject({ code: 'insufficient_quota', message })
    expect(calls()).toBe(1)
  })

  test('has a message in an outage', async () => {
    captureWarnings()
    const fail = () => Promise.reject(new Error('down'))
    const store = customStore({ read: fail, swap: fail })
    onTestFinished(() => store.close())
    const { ask } = await gateway({ name: 'api', store, onStoreError: 'deny' })
    const message = '503 The service is unavailable. Try again shortly.'
    await expect(ask({ maxRetries: 0 })).rejects.toMatchObject({ code: 'service_unavailable', message })
  })
})

describe.each(frameworks)('$name', ({ start }) => {
  const key = () => 'key'

  test.each([
    ['openai', '60s', undefined, 'rate_limit_exceeded'],
    ['openai', '1h', 'false', 'insufficient_quota'],
    ['draft-6', '1h', undefined, undefined],
  ])('a denial under %s headers, with a window of %s', async (headers, window, shouldRetry, code) => {
    const app = await start({ limiters: [{ key, headers, limit: 1, window }] })
    await app.get('/')
    const denied = await app.get('/')
    expect(denied.headers['x-should-retry']).toBe(shouldRetry)
    expect(denied.body).toMatchObject({ status: 429, 'violated-policies': ['default'] })
    expect(denied.body.error?.code).toBe(code)
  })

  test('a part with headers: false limits, and is named in no response', async () => {
    const limits = { requests: { limit: 10, window: '1h' }, 'our budget': { limit: 1, window: '1h', headers: false } }
    const app = await start({ limiters: [{ key, headers: ['draft-10', 'legacy', 'openai'], limits }] })
    for (const status of [200, 429]) {
      const response = await app.get('/')
      const { headers } = response
      expect(response.status).toBe(status)
      expect(headers).toMatchObject({ 'x-ratelimit-remaining': '9', 'x-ratelimit-remaining-requests': '9' })
      expect(JSON.stringify([headers, response.body])).not.toContain('budget')
      expect('retry-after' in headers).toBe(status === 429)
    }
  })

  test('a denial names only the parts that are not hidden', async () => {
    const limits = { requests: { limit: 1, window: '1h' }, budget: { limit: 1, window: '2h', headers: false } }
    const app = await start({ limiters: [{ key, headers: 'openai', limits }] })
    await app.get('/')
    expect((await app.get('/')).body).toMatchObject({
      'violated-policies': ['requests'],
      error: { message: 'Rate limit reached for requests. Try again in about 2 hours.' },
    })
  })

  test('a cost too large to count exactly is denied like any that can never pass', async () => {
    const app = await start({ limiters: [{ key, limit: 5, cost: async () => 1e21 }] })
    const { status, headers } = await app.get('/')
    expect([status, headers['retry-after'], headers['ratelimit-remaining']]).toEqual([429, undefined, '5'])
  })
})
