import { createServer } from 'node:http'
import express from 'express'
import { buildSchema } from 'graphql'
import { createHandler } from 'graphql-http/lib/use/express'
import { expect, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

// Vite would load graphql's ES build, while its dependants get the one that Node loads. Two copies reject each other's schemas.
vi.mock('graphql', async () => (await import('node:module')).createRequire(import.meta.url)('graphql'))

const sample = sampleFinder('docs/protocols.md', 'protocols-graphql')
freezeClock()

const schema = buildSchema(`
  type Post { id: ID, replies(first: Int = 10): [Post] }
  type Query { posts(first: Int = 10): [Post] }
`)

async function start() {
  const { limitQueries } = await sample('limitQueries')
  const posts = vi.fn(() => [{ id: 1 }])
  const limit = limitQueries(schema, (req) => req.get('x-user'))
  const app = express().use('/graphql', limit, createHandler({ schema, rootValue: { posts } }))
  const { request } = await listen(createServer(app))
  const post = (body, user = 'ann') => request.post('/graphql').set('x-user', user).send(body)
  return { post, posts, request }
}

const page = (first) => `posts(first: ${first}) { id }`

test.each([
  ['a default page', { query: '{ posts { id } }' }, 12],
  ['nested lists', { query: '{ posts(first: 5) { replies(first: 4) { id } } }' }, 27],
  ['aliases', { query: `{ a: ${page(20)} b: ${page(20)} }` }, 43],
  ['a fragment', { query: `{ ...F } fragment F on Query { ${page(20)} }` }, 22],
  ['a variable', { query: `query ($n: Int) { ${page('$n')} }`, variables: { n: 50 } }, 52],
  ['the chosen operation', { query: `query A { ${page(1)} } query B { ${page(30)} }`, operationName: 'B' }, 32],
  ['a negative page beside another', { query: `{ a: ${page(-100)} b: ${page(100)} }` }, 104],
  ['a batch', [{ query: `{ ${page(20)} }` }, { query: `{ ${page(30)} }` }], 53],
  ['an empty batch', [], 1],
])('the cost of %s', async (_name, body, cost) => {
  const { post } = await start()
  expect((await post(body)).headers['ratelimit-remaining']).toBe(String(1000 - cost))
})

test('a user over budget gets a 429 with a wait, and no resolver runs', async () => {
  const { post, posts } = await start()
  const body = { query: `{ ${page(598)} }` }
  expect((await post(body)).body).toEqual({ data: { posts: [{ id: '1' }] } })
  expect(await post(body)).toMatchObject({ status: 429, headers: { 'retry-after': '12' } })
  expect(posts).toHaveBeenCalledTimes(1)
  expect((await post(body, 'bob')).status).toBe(200)
})

test.each([
  ['the whole budget', `{ ${page(1000)} }`],
  ['a safe integer', '{ posts(first: 2000000000) { replies(first: 2000000000) { id } } }'],
])('a query that costs more than %s gets a 429 with no wait', async (_name, query) => {
  const { post, posts } = await start()
  const { status, headers } = await post({ query })
  expect([status, headers['retry-after']]).toEqual([429, undefined])
  expect(posts).not.toHaveBeenCalled()
})

test('what cannot be priced gets a 400, and is neither run nor charged', async () => {
  const { post, posts, request } = await start()
  const query = '{ posts { id } }'
  const wrongVariable = { query: `query ($n: Int) { ${page('$n')} }`, variables: { n: 'many' } }
  for (const body of [{ query: '{' }, {}, [null], wrongVariable]) expect((await post(body)).status).toBe(400)
  expect((await request.get('/graphql').query({ query })).status).toBe(400)
  expect(posts).not.toHaveBeenCalled()
  expect((await post({ query })).headers['ratelimit-remaining']).toBe('988')
})
