import { setTimeout as sleep } from 'node:timers/promises'
import { shed } from '@spillway/fastify'
import Fastify from 'fastify'
import { expect, onTestFinished, test, vi } from 'vitest'

const realNow = performance.now.bind(performance)

test.each([
  ['setImmediate', { toFake: ['setImmediate', 'clearImmediate'] }],
  ['every timer', { toFake: ['setImmediate', 'clearImmediate', 'setTimeout', 'clearTimeout', 'setInterval', 'Date'] }],
])('with %s faked, inject answers after 30 ms of work, and again with real timers', async (_name, config) => {
  let waited = 0
  const app = Fastify()
  await app.register(shed, { observers: [{ workWaited: () => waited++ }] })
  await app.get('/', async () => 'ok').ready()
  async function statusAfterWork() {
    for (const end = realNow() + 30; realNow() < end; );
    return (await app.inject('/')).statusCode
  }
  // A loop counts as busy only once it has been seen to rest.
  await sleep(20)
  await app.inject('/')

  vi.useFakeTimers(config)
  onTestFinished(() => void vi.useRealTimers())
  expect([await statusAfterWork(), await statusAfterWork()]).toEqual([200, 200])
  expect(waited).toBeGreaterThan(0)
  vi.useRealTimers()
  expect(await statusAfterWork()).toBe(200)
})
