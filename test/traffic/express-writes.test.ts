import { once } from 'node:events'
import { bandwidth } from '@spillway/express'
import compression from 'compression'
import express from 'express'
import { expect, onTestFinished, test } from 'vitest'

async function serve(...handlers) {
  const server = express()
    .use(...handlers)
    .listen(0, '127.0.0.1')
  onTestFinished(() => server.close().closeAllConnections())
  await once(server, 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

const paced = () => bandwidth({ limit: 10_000, window: '1s' })

test('an event that is flushed through compression arrives without waiting for the next', async () => {
  const url = await serve(compression(), paced(), (_req, res) => {
    res.type('text/event-stream').write('data: one\n\n')
    res.flush()
  })
  const response = await fetch(url)
  expect(response.headers.get('content-encoding')).toBe('gzip')
  expect(Buffer.from((await response.body.getReader().read()).value).toString()).toBe('data: one\n\n')
})

test('a body that Node refuses ends its connection, not the process', async () => {
  const url = await serve(paced(), (_req, res) => {
    res.strictContentLength = true
    res.set('Content-Length', '10').end('short')
  })
  await expect(fetch(url).then((response) => response.text())).rejects.toThrow()
})
