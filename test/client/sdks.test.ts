import Anthropic from '@anthropic-ai/sdk'
import { Octokit } from '@octokit/core'
import { pacedFetch } from '@spillway/client'
import { rateLimit } from '@spillway/express'
import express from 'express'
import OpenAI from 'openai'
import { describe, expect, test, vi } from 'vitest'
import { listen, refusal, vendor } from './vendor.ts'

vi.setConfig({ maxConcurrency: 8 })
const JSON_TYPE = { 'content-type': 'application/json' }
const QUESTION = { model: 'small', max_tokens: 9, messages: [{ role: 'user', content: 'Hello' }] }

describe.concurrent.for([
  {
    name: 'openai',
    Client: OpenAI,
    ask: (client, more) => client.chat.completions.create({ ...QUESTION, ...more }),
    spent: () => ({ 'x-ratelimit-remaining-tokens': 0, 'x-ratelimit-reset-tokens': '6m0s' }),
    event: (id) => `data: {"id":"${id}"}\n\n`,
  },
  {
    name: '@anthropic-ai/sdk',
    Client: Anthropic,
    ask: (client, more) => client.messages.create({ ...QUESTION, ...more }),
    spent: () => ({
      'anthropic-ratelimit-tokens-remaining': 0,
      'anthropic-ratelimit-tokens-reset': new Date(Date.now() + 360_000).toISOString(),
    }),
    event: (id) => `event: content_block_delta\ndata: {"id":"${id}"}\n\n`,
  },
])('$name', ({ Client, ask, spent, event }) => {
  const clientOf = (baseURL) => new Client({ baseURL, apiKey: 'test', fetch: pacedFetch(), maxRetries: 0 })

  test('is sent again after a refusal, and held once nothing is left', async (context) => {
    const { url, seen } = await vendor(context, refusal(), [200, { ...JSON_TYPE, ...spent() }, '{"id":"a"}'])
    const client = clientOf(url)
    expect(await ask(client)).toMatchObject({ id: 'a' })
    await expect(ask(client)).rejects.toMatchObject({ cause: { code: 'SPILLWAY_WAIT_TOO_LONG' } })
    expect(seen.map(({ body }) => JSON.parse(body))).toEqual([QUESTION, QUESTION])
  })

  test('throws its own error for the last refusal', async (context) => {
    const { url } = await vendor(context, refusal(600_000))
    await expect(ask(clientOf(url))).rejects.toBeInstanceOf(Client.RateLimitError)
  })

  test('gets each part of a streamed reply as it comes', async (context) => {
    let open: { end(text: string): void }
    const { url } = await vendor(context, refusal(), (response) => {
      open = response
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event('a'))
    })
    const ids = []
    for await (const { id } of await ask(clientOf(url), { stream: true })) if (ids.push(id) === 1) open.end(event('b'))
    expect(ids).toEqual(['a', 'b'])
  })
})

test('@octokit/core waits for the reset after a 403', async (context) => {
  const reset = Math.ceil(Date.now() / 1000) + 1
  const spent = { 'x-ratelimit-limit': 60, 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset }
  const { url, seen } = await vendor(context, [403, spent], [201, JSON_TYPE, '{"number":1}'])
  const octokit = new Octokit({ baseUrl: url, auth: 'test', request: { fetch: pacedFetch() } })
  const { data } = await octokit.request('POST /repos/a/b/issues', { title: 'Hello' })
  expect(data).toEqual({ number: 1 })
  expect(Date.now()).toBeGreaterThan(reset * 1000 - 5)
  expect(seen.map(({ body }) => body)).toEqual(Array(2).fill('{"title":"Hello"}'))
})

const STYLES = ['draft-6', 'draft-10', 'legacy', 'openai']
test.concurrent.for(
  STYLES.flatMap((style) => [
    [style, 'token-bucket'],
    [style, 'fixed-window'],
  ]),
)(
  "Spillway's own server, with %s headers and a %s, refuses under 1 call in 100",
  { timeout: 60_000 },
  async ([headers, algorithm], context) => {
    let received = 0
    const app = express()
      .use(rateLimit({ algorithm, limit: 30, window: '1s', headers }))
      .use((_request, response) => response.end())
    const url = await listen(context, (request, response) => {
      received++
      app(request, response)
    })
    const paced = pacedFetch()
    const statuses = await Promise.all(Array.from({ length: 120 }, async () => (await paced(url)).status))
    expect(statuses).toEqual(Array(120).fill(200))
    expect((received - 120) / received).toBeLessThan(0.01)
  },
)
