import { createServer } from 'node:http'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import express from 'express'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const sample = sampleFinder('docs/protocols.md', 'protocols-mcp')
const clock = freezeClock()

async function start() {
  const { mcpRoute } = await sample('mcpRoute')
  const ran = []
  const errors = []
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'tools', version: '1.0.0' })
    for (const name of ['search', 'read', 'write']) {
      server.registerTool(name, {}, () => {
        ran.push(name)
        return { content: [{ type: 'text', text: name }] }
      })
    }
    return server
  })
  const { url, request } = await listen(createServer(express().use(mcpRoute(handler, (req) => req.get('x-user')))))

  async function connect(user, mode) {
    const client = new Client({ name: 'agent', version: '1.0.0' }, { versionNegotiation: { mode } })
    client.onerror = (error) => errors.push(error)
    const requestInit = { headers: { 'x-user': user } }
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }))
    onTestFinished(() => client.close())
    return client
  }
  const post = (body, headers = {}) =>
    request
      .post('/mcp')
      .set({ 'x-user': 'ann', accept: 'application/json, text/event-stream', ...headers })
      .send(body)
  return { connect, post, ran, errors }
}

const call = (name, id = 1) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name } })

test.each([
  ['2026-07-28', { pin: '2026-07-28' }],
  ['2025-11-25', 'legacy'],
])('a client of %s has an allowance for each tool, which reconnecting does not reset', async (version, mode) => {
  const { connect, ran, errors } = await start()
  const first = await connect('ann', mode)
  expect(first.getNegotiatedProtocolVersion()).toBe(version)
  for (let count = 0; count < 5; count++) await first.callTool({ name: 'search' })
  expect(errors).toEqual([])

  const second = await connect('ann', mode)
  await expect(second.callTool({ name: 'search' })).rejects.toMatchObject({ status: 429 })
  expect(ran).toHaveLength(5)
  expect((await second.listTools()).tools).toHaveLength(3)
  await second.callTool({ name: 'read' })
  await (await connect('bob', mode)).callTool({ name: 'search' })
  clock.advance(12_000)
  await second.callTool({ name: 'search' })
  expect(ran.slice(5)).toEqual(['read', 'search', 'search'])
})

test('other tools get sixty calls each', async () => {
  const { post } = await start()
  for (const name of ['read', 'write']) expect((await post(call(name))).headers['ratelimit-remaining']).toBe('59')
})

test('headers that name another tool do not move the charge', async () => {
  const { post, ran } = await start()
  const headers = { 'mcp-method': 'tools/call', 'mcp-name': 'read' }
  for (let count = 0; count < 5; count++) await post(call('search'), headers)
  expect(await post(call('search'), headers)).toMatchObject({ status: 429, headers: { 'retry-after': '12' } })
  expect(ran).toEqual(Array(5).fill('search'))
})

test('a batch, or a body that Express did not parse, runs no tool', async () => {
  const { post, ran } = await start()
  expect((await post([call('search', 1), call('search', 2)])).status).toBe(400)
  expect((await post(JSON.stringify(call('search')), { 'content-type': 'text/plain' })).status).toBe(400)
  expect(ran).toEqual([])
})
