import { randomBytes } from 'node:crypto'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { memoryStore } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import express from 'express'
import { Redis } from 'ioredis'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock, START } from '../http/clock.js'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { runnableSamples } from './samples.js'

const recipes = runnableSamples('docs/recipes.md')
const recipe = (heading) => recipes.get(heading)()
const MINUTE = 60_000
const ADMIN = { id: 'admin', subscribedAt: new Date('2029-06-01T00:00:00Z'), timeZone: 'UTC' }
const GUEST = { ...ADMIN, id: 'guest' }
const serve = (router) => listen(createServer(express().use(router)))
const until = (assertion) => vi.waitFor(assertion, { timeout: 10_000, interval: 5 })

/** Work that goes on until `finish` is called. */
function heldWork(result) {
  let finish = () => {}
  const finished = new Promise((resolve) => {
    finish = () => resolve(result)
  })
  return { work: vi.fn(() => finished), finish }
}

describeRedis('a model-token budget on Redis', () => {
  test('a spent budget stays spent while Redis is down', async () => {
    const { withBudget } = await recipe('A model-token budget')
    const redis = await startRedis()
    const client = new Redis({ host, port: redis.port })
    onTestFinished(async () => {
      client.disconnect()
      await redis.stop()
    })
    const complete = vi.fn(async () => ({ text: 'hi', totalTokens: 1_000_000 }))
    const ask = withBudget({ countTokens: () => 1, complete }, redisStore({ client, timeout: '2s' }))
    await client.ping()
    expect(await ask(ADMIN, '')).toEqual({ text: 'hi' })
    expect(await ask(ADMIN, '')).toHaveProperty('retryAfterMs')

    await redis.kill()
    // The store repeats a recent denial without asking Redis, so wait for an answer that comes from the outage.
    await until(async () => expect(await ask(ADMIN, '')).toEqual({ retryAfterMs: 1000 }))
    expect(await ask(GUEST, '')).toEqual({ retryAfterMs: 1000 })
    expect(complete).toHaveBeenCalledTimes(1)
  })
})

describe('a model-token budget', () => {
  const clock = freezeClock()
  const JANUARY = 31 * 24 * 60 * MINUTE

  /** Each call reserves half of the budget. */
  async function start(complete) {
    const { withBudget } = await recipe('A model-token budget')
    return withBudget({ countTokens: () => 496_000, complete }, memoryStore())
  }

  test('the true cost is charged, for each account and calendar month', async () => {
    const ask = await start(async () => ({ text: 'hi', totalTokens: 250_000 }))
    for (let count = 0; count < 3; count++) expect(await ask(ADMIN, '')).toEqual({ text: 'hi' })
    clock.advance(MINUTE)
    expect(await ask(ADMIN, '')).toEqual({ retryAfterMs: JANUARY - MINUTE })
    expect(await ask(GUEST, '')).toEqual({ text: 'hi' })
    clock.advance(JANUARY - MINUTE)
    expect(await ask(ADMIN, '')).toEqual({ text: 'hi' })
  })

  test('an account that subscribed on 31 January renews on 28 February, then on 31 March, by its own clocks', async () => {
    const ask = await start(async () => ({ text: 'hi', totalTokens: 1_000_000 }))
    const account = { id: 'late', subscribedAt: new Date('2029-01-31T09:00:00-05:00'), timeZone: 'America/New_York' }
    for (const renewal of ['2030-01-31T09:00-05:00', '2030-02-28T09:00-05:00', '2030-03-31T09:00-04:00']) {
      const retryAfterMs = Date.parse(renewal) - Date.now()
      expect([await ask(account, ''), await ask(account, '')]).toEqual([{ text: 'hi' }, { retryAfterMs }])
      clock.advance(retryAfterMs)
    }
  })

  test('calls in flight hold their reservations', async () => {
    const ask = await start(async () => ({ text: 'hi', totalTokens: 1 }))
    const answers = await Promise.all([ask(ADMIN, ''), ask(ADMIN, ''), ask(ADMIN, '')])
    expect(answers).toEqual([{ text: 'hi' }, { text: 'hi' }, { retryAfterMs: JANUARY }])
  })

  test('a call that fails is refunded', async () => {
    const ask = await start(() => Promise.reject(new Error('overloaded')))
    for (let count = 0; count < 3; count++) await expect(ask(ADMIN, '')).rejects.toThrow('overloaded')
  })
})

test('a third export is refused until one of two ends, even if their client has hung up', async () => {
  const { exportRoute } = await recipe('Two exports at a time')
  const { work, finish } = heldWork('a,b')
  const buildCsv = async (user) => (user === 'admin' ? work() : 'c,d')
  const { open, get } = await serve(exportRoute((req) => req.get('user'), buildCsv))
  const admin = { user: 'admin' }
  const first = await open('/export', admin)
  await open('/export', admin)
  await until(() => expect(work).toHaveBeenCalledTimes(2))

  expect((await get('/export', admin)).status).toBe(429)
  expect((await get('/export', { user: 'guest' })).text).toBe('c,d')
  await first.leave()
  expect((await get('/export', admin)).status).toBe(429)
  finish()
  expect((await get('/export', admin)).text).toBe('a,b')
})

describe('a download limit', () => {
  const file = randomBytes(250_000)

  async function start() {
    const directory = await mkdtemp(join(tmpdir(), 'spillway-recipe-'))
    onTestFinished(() => rm(directory, { recursive: true }))
    await writeFile(join(directory, 'data.bin'), file)
    const { downloadRoute } = await recipe('A download limit')
    return serve(downloadRoute(directory))
  }

  test('two downloads arrive whole, and together no faster than a megabyte a second', async () => {
    const { get } = await start()
    const began = Date.now()
    const responses = await Promise.all([get('/files/data.bin'), get('/files/data.bin')])
    // 500 ms, less the last slice and the time by which it may go early.
    expect(Date.now() - began).toBeGreaterThanOrEqual(450)
    for (const { body } of responses) expect(file.equals(body)).toBe(true)
  })

  test('a range is served', async () => {
    const { get } = await start()
    const { status, body } = await get('/files/data.bin', { Range: 'bytes=100-199' })
    expect(status).toBe(206)
    expect(body).toEqual(file.subarray(100, 200))
  })
})

describe('a paced webhook sender', () => {
  async function receiver() {
    const arrivals = new Map()
    const { url } = await serve([
      express.json(),
      (req, res) => {
        arrivals.set(req.body.id, Date.now())
        res.sendStatus(202)
      },
    ])
    return { url, arrivals }
  }

  test("one receiver's webhooks start in order, 100 ms apart, and don't hold up another's", async () => {
    const { webhookSender } = await recipe('A paced webhook sender')
    const [busy, idle] = [await receiver(), await receiver()]
    const fetched = vi.spyOn(globalThis, 'fetch')
    onTestFinished(() => fetched.mockRestore())
    const send = webhookSender(new AbortController().signal)
    const began = Date.now()
    const sent = [0, 1, 2, 3].map((id) => send(`${busy.url}/${id}`, { id }))

    expect(await Promise.all([...sent, send(idle.url, { id: 'other' })])).toEqual(Array(5).fill(202))
    const started = fetched.mock.calls.map(([, { body }]) => JSON.parse(body).id)
    expect(started.filter((id) => id !== 'other')).toEqual([0, 1, 2, 3])
    expect(started.indexOf('other')).toBeLessThan(started.indexOf(1))
    // Timers and the clock round to the millisecond separately.
    for (const [id, at] of busy.arrivals) expect(at - began).toBeGreaterThanOrEqual(id * 100 - 2)
  })

  test('a full queue and a shutdown reject the webhooks that were not sent', async () => {
    const { webhookSender } = await recipe('A paced webhook sender')
    const { url, arrivals } = await receiver()
    // Time stands still, so the second webhook's turn never comes, however long the first takes.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] })
    onTestFinished(() => vi.useRealTimers())
    const shutdown = new AbortController()
    const send = webhookSender(shutdown.signal)
    const sent = Array.from({ length: 502 }, (_, id) => send(url, { id }).catch((error) => error.code ?? error))
    await sent[0]
    shutdown.abort('stopping')

    expect(await Promise.all(sent)).toEqual([202, ...Array(500).fill('stopping'), 'SPILLWAY_QUEUE_FULL'])
    expect([...arrivals.keys()]).toEqual([0])
  })
})

describe('pacing database queries', () => {
  /** Runs eight queries that each take `milliseconds`, and returns when each started. */
  async function startsOfQueriesTaking(milliseconds) {
    const { paced } = await recipe('Pacing database queries')
    vi.useFakeTimers({ now: START })
    onTestFinished(() => vi.useRealTimers())
    const query = paced(() => new Promise((resolve) => setTimeout(resolve, milliseconds, Date.now() - START)))
    const starts = Promise.all(Array.from({ length: 8 }, () => query('select 1')))
    await vi.advanceTimersByTimeAsync(MINUTE)
    return starts
  }

  test('quick queries start 20 ms apart', async () => {
    expect(await startsOfQueriesTaking(5)).toEqual([0, 20, 40, 60, 80, 100, 120, 140])
  })

  test('slow queries run four at a time', async () => {
    expect(await startsOfQueriesTaking(500)).toEqual([0, 20, 40, 60, 500, 520, 540, 560])
  })
})
