import { createTRPCClient, httpBatchLink } from '@trpc/client'
import { createHTTPServer } from '@trpc/server/adapters/standalone'
import { expect, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const sample = sampleFinder('docs/protocols.md', 'protocols-trpc')
const clock = freezeClock()

test('each call in a batch is charged to its user, and only those over the limit fail', async () => {
  const { t, limited } = await sample('initTRPC')
  const ping = vi.fn(() => 'pong')
  const router = t.router({ ping: limited.query(ping) })
  const { server, url } = await listen(
    createHTTPServer({ router, createContext: ({ req }) => ({ user: req.headers['x-user'] }) }),
  )
  const statuses = []
  server.on('request', (_request, response) => response.on('finish', () => statuses.push(response.statusCode)))
  const clientOf = (user) => createTRPCClient({ links: [httpBatchLink({ url, headers: { 'x-user': user } })] })
  const ann = clientOf('ann')
  const denial = { message: 'Retry in 600 ms', data: { code: 'TOO_MANY_REQUESTS' } }

  const results = await Promise.allSettled(Array.from({ length: 102 }, () => ann.ping.query()))
  expect(results.filter(({ value }) => value === 'pong')).toHaveLength(100)
  expect(results.flatMap(({ reason }) => reason ?? [])).toMatchObject([denial, denial])
  await expect(ann.ping.query()).rejects.toMatchObject(denial)
  expect(ping).toHaveBeenCalledTimes(100)
  expect(statuses).toEqual([207, 429])

  expect(await clientOf('bob').ping.query()).toBe('pong')
  clock.advance(600)
  expect(await ann.ping.query()).toBe('pong')
})
