import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { sampleFinder } from './sample-finder.js'

const sample = sampleFinder('docs/protocols.md', 'protocols-websocket')
const clock = freezeClock()
const until = (check) => vi.waitUntil(check, { timeout: 10_000, interval: 5 })
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index))

async function start(work = async (_text) => {}) {
  const { limitMessages } = await sample('limitMessages')
  const handled = []
  const serve = limitMessages(async (data) => {
    await work(String(data))
    handled.push(String(data))
  })
  const { server, url } = await listen(createServer())
  const sockets = new WebSocketServer({ server, maxPayload: 20_000 })
  const loops = []
  sockets.on('connection', (socket, request) => loops.push(serve(socket, request.url)))

  async function send(user, messages) {
    const client = new WebSocket(`${url}/${user}`)
    onTestFinished(() => client.terminate())
    const closed = once(client, 'close').then(([code]) => code)
    await once(client, 'open')
    for (const message of messages) client.send(message)
    return { client, closed }
  }
  return { send, handled, sockets, loops }
}

test('twenty messages are handled in order, however long each takes, and the next closes the socket', async () => {
  const { send, handled } = await start(async (text) => {
    if (Number(text) % 2 === 0) await new Promise(setImmediate)
  })
  expect(await (await send('ann', numbers(500))).closed).toBe(1013)
  expect(handled).toEqual(numbers(20))
})

test('reconnecting gives no new allowance, but time does, and other users have their own', async () => {
  const { send, handled } = await start()
  await (await send('ann', numbers(21))).closed
  expect(await (await send('ann', ['too soon'])).closed).toBe(1013)
  await send('bob', ['other'])
  await until(() => handled.length === 21)
  clock.advance(50)
  await (await send('ann', ['later', 'too soon'])).closed
  expect(handled.slice(20)).toEqual(['other', 'later'])
})

test('a slow handler stops the socket being read, and the socket still closes', async () => {
  let finish = () => {}
  const held = new Promise((resolve) => {
    finish = resolve
  })
  const { send, sockets } = await start(() => held)
  let read = 0
  sockets.on('connection', (socket) => socket.on('message', () => read++))
  const { closed } = await send('ann', Array(200).fill('x'.repeat(16_000)))
  await until(() => [...sockets.clients][0].isPaused)
  expect(read).toBeLessThan(40)
  finish()
  expect(await closed).toBe(1013)
})

test('messages sent before the client closes are handled, and the loop ends', async () => {
  const { send, handled, loops } = await start()
  const { client } = await send('ann', numbers(20))
  client.close()
  await Promise.all(loops)
  expect(handled).toEqual(numbers(20))
})

test('a failing handler or an oversized message is logged, and closes only its socket', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  const { send, loops } = await start(async (text) => JSON.parse(text))
  expect(await (await send('ann', ['{'])).closed).toBe(1011)
  expect(await (await send('ann', ['x'.repeat(20_001)])).closed).toBe(1009)
  await Promise.all(loops)
  expect(new Set(log.mock.calls.map(([error]) => error.name))).toEqual(new Set(['SyntaxError', 'RangeError']))
})
