import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { runnableSamples } from './samples.js'

const sample = runnableSamples('docs/pacing.md').get('Calling a vendor that limits requests and tokens')

/** The page's client, against a vendor that refuses a call for which `refusal` gives a Retry-After. */
async function start(limits, { tokensUsed = 10, refusal = (_count) => undefined } = {}) {
  const seen = []
  const server = createServer(async (request, response) => {
    const { prompt } = await json(request)
    const retryAfter = refusal(seen.push({ prompt, at: Date.now() }))
    if (retryAfter) response.writeHead(429, { 'retry-after': retryAfter }).end()
    else response.end(JSON.stringify({ text: prompt.toUpperCase(), tokensUsed }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const { vendorClient } = await sample()
  return { seen, complete: vendorClient(`http://127.0.0.1:${server.address().port}`, limits) }
}

test.each([
  ['requests', { requests: 2, tokens: 1000 }],
  ['tokens', { requests: 100, tokens: 65 }],
])('a call past the limit on %s is not sent', async (_, limits) => {
  const { seen, complete } = await start(limits)
  expect(await Promise.all([complete('a', 49), complete('b', 49)])).toEqual(['A', 'B'])
  await expect(complete('c', 49, { maxQueue: 0 })).rejects.toMatchObject({ code: 'SPILLWAY_QUEUE_FULL' })
  expect(seen).toHaveLength(2)
})

test.each([
  ['seconds', () => '2'],
  ['a date', () => new Date(Date.now() + 3000).toUTCString()],
])(
  'a Retry-After in %s pauses every call, and the refused one is sent again',
  { timeout: 20_000 },
  async (_, header) => {
    const { seen, complete } = await start(
      { requests: 100, tokens: 90 },
      { refusal: (count) => count === 1 && header() },
    )
    expect(await Promise.all([complete('a', 49), complete('b', 49)])).toEqual(['A', 'B'])
    expect(seen.map(({ prompt }) => prompt)).toEqual(['a', 'b', 'a'])
    expect(seen[1].at - seen[0].at).toBeGreaterThanOrEqual(1990)
  },
)

test('gives up after three refusals', async () => {
  const { seen, complete } = await start(undefined, { refusal: () => '0.01' })
  await expect(complete('a', 49)).rejects.toThrow('3 times')
  expect(seen).toHaveLength(3)
})
