import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { limitConnections } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { gate } from '../http/gate.ts'
import { until } from '../http/until.ts'
import { apps } from './apps.ts'

/** An hour's worth is far more than the first slice. */
const slow = { limit: 360_000, window: '1h' }
const large = () => 'x'.repeat(360_000)

describe.each(apps)('$name: once the signal of bandwidth is aborted', ({ start }) => {
  async function serve(handle, options = slow) {
    const shutdown = new AbortController()
    const app = await start([{ bandwidth: { ...options, signal: shutdown.signal } }], { handle })
    return { ...app, abort: () => shutdown.abort() }
  }

  test('a paced response is cut off, and its client can tell', async () => {
    const app = await serve(large)
    const { stream } = await app.open()
    app.abort()
    await expect(buffer(stream)).rejects.toThrow()
  })

  test('a later response that would have to wait is cut off', async () => {
    const app = await serve(large)
    app.abort()
    await expect(app.get()).rejects.toThrow()
  })

  test('a handler at work may still send what needs no wait', async () => {
    const { open, opened } = gate()
    const app = await serve(() => opened.then(() => 'done'), { limit: 1_000_000, window: '1s' })
    const answer = app.get()
    await once(app.server, 'request')
    app.abort()
    open()
    expect(String((await answer).body)).toBe('done')
  })

  test('a dry run cuts nothing off', async () => {
    const app = await serve(large, { ...slow, dryRun: true })
    app.abort()
    expect((await app.get()).body).toHaveLength(360_000)
  })
})

test('the signal of limitConnections drops delayed sockets, so the server can close', async () => {
  const shutdown = new AbortController()
  const seen = { decided: 0, served: 0 }
  const server = createServer((socket) => socket.end(String(++seen.served)))
  const observers = [{ decision: () => seen.decided++ }]
  limitConnections(server, { limit: 1, window: '1h', maxWait: '1d', observers, signal: shutdown.signal })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  for (const _ of [1, 2, 3]) connect(server.address().port, '127.0.0.1').resume()
  await until(() => expect(seen.decided).toBe(3))
  shutdown.abort()
  await once(server.close(), 'close')
  expect(seen.served).toBe(1)
})
