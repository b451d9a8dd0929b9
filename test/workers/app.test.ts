import { randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { inMatrix } from '../tiers.ts'
import { useWorkerd } from './workerd.ts'

const patiently = { timeout: 15_000, interval: 10 }
const from = (address) => ({ headers: { 'cf-connecting-ip': address } })
const withKey = (apiKey) => ({ headers: { 'x-api-key': apiKey } })

describe.each([
  ['without Node', 'app', {}],
  ['with a clock that moves only after I/O', 'app-on-still-clock', {}],
  ...inMatrix(
    ['with nodejs_compat', 'app', { flags: ['nodejs_compat'] }],
    ['with request signals', 'app', { flags: ['enable_request_signal'] }],
    ['at the oldest compatibility date', 'app', { date: '2024-10-14' }],
  ),
])('a Worker %s', (_, program, settings) => {
  const workerd = useWorkerd(`programs/${program}.mjs`, settings)
  const until = (list, name) => expect.poll(async () => (await workerd.json('/state'))[list], patiently).toContain(name)

  /** Sends a request, and waits until it has arrived. Only one that is `doomed` can be cancelled. */
  async function begin(path, { doomed = false, hold = '', ...options } = {}) {
    const id = randomUUID()
    const query = new URLSearchParams({ id, hold, ...(doomed && { doomed }) })
    const status = workerd
      .send(`${path}?${query}`, options)
      .then(({ status, text }) => (status === 500 ? `${text}\n${workerd.log}` : status))
    await until('arrived', id)
    return { status, cancel: () => workerd.json(`/finish?hold=${id}`).then(() => status) }
  }

  /** The same, until it is at work. It goes on until `finish`. */
  async function beginHeld(path, options = {}) {
    const hold = randomUUID()
    const request = await begin(path, { ...options, hold })
    await until('working', hold)
    return { ...request, finish: () => workerd.json(`/finish?hold=${hold}`) }
  }

  async function expectQueueToOutliveCancelled(path, options = {}) {
    const first = await beginHeld(path, options)
    const waiting = []
    for (const doomed of [true, false, true, false]) waiting.push(await begin(path, { ...options, doomed }))
    expect([await waiting[0].cancel(), await waiting[2].cancel()]).toEqual([499, 499])
    await first.finish()
    expect(await Promise.all([first, waiting[1], waiting[3]].map(({ status }) => status))).toEqual([200, 200, 200])
    expect(await workerd.statuses(2, path, options)).toEqual([200, 200])
  }

  describe.each(['hono', 'fetch'])('on %s', (framework) => {
    test('limits each address', async () => {
      expect(await workerd.statuses(3, `/${framework}/plain`, from('192.0.2.1'))).toEqual([200, 200, 429])
      expect(await workerd.statuses(1, `/${framework}/plain`, from('192.0.2.2'))).toEqual([200])
    })

    test('charges several limits, all or none', async () => {
      expect(await workerd.statuses(3, `/${framework}/parts`, from('192.0.2.1'))).toEqual([200, 200, 429])
      expect(await workerd.statuses(2, `/${framework}/parts`, from('192.0.2.2'))).toEqual([200, 429])
    })

    test('counts only failures', async () => {
      expect(await workerd.statuses(4, `/${framework}/count`)).toEqual([200, 200, 200, 200])
      expect(await workerd.statuses(3, `/${framework}/count?status=401`)).toEqual([401, 401, 429])
    })

    test('lends a slot until the response ends', async () => {
      const path = `/${framework}/slots`
      const held = await beginHeld(path)
      expect(await workerd.statuses(1, path)).toEqual([429])
      await held.finish()
      expect([await held.status, ...(await workerd.statuses(3, path))]).toEqual([200, 200, 200, 200])
    })

    test('limits each API key', async () => {
      expect(await workerd.statuses(4, `/${framework}/keys`, withKey('a'))).toEqual([200, 200, 200, 429])
      expect(await workerd.statuses(1, `/${framework}/keys`, withKey('b'))).toEqual([200])
    })

    test.each(['ends', 'is cancelled'])('answers those who wait for a look-up that %s', async (fate) => {
      const apiKey = `held-${randomUUID()}`
      const send = (doomed = false) => begin(`/${framework}/keys`, { ...withKey(apiKey), doomed })
      const first = await send(true)
      const others = [await send(), await send()]
      if (fate === 'ends') await workerd.json(`/finish?hold=${apiKey}`)
      else await first.cancel()
      expect(await Promise.all(others.map(({ status }) => status))).toEqual([200, 200])
      await first.status
      expect(await workerd.statuses(2, `/${framework}/keys`, withKey(apiKey))).toEqual([
        fate === 'ends' ? 429 : 200,
        429,
      ])
    })

    test('sheds what has waited too long, though the request that set the timer is cancelled', async () => {
      const path = `/${framework}/hasty`
      const held = await beginHeld(path)
      await (await begin(path, { doomed: true })).cancel()
      expect(await workerd.statuses(2, path)).toEqual([503, 503])
      await held.finish()
      expect(await held.status).toBe(200)
    })

    test("moves shed's queue past cancelled requests", () => expectQueueToOutliveCancelled(`/${framework}/shed`))
  })

  test('lets the slot of a cancelled request lapse', async () => {
    const held = await beginHeld('/hono/lease', { doomed: true })
    expect(await held.cancel()).toBe(499)
    await expect.poll(() => workerd.statuses(1, '/hono/lease'), patiently).toEqual([200])
  })

  const posted = { body: 'body' }

  test.each(['memory', 'objects', 'shedder'])('moves the queue of run past cancelled requests: %s', (name) =>
    expectQueueToOutliveCancelled(`/run/${name}`, posted),
  )

  test.each(['paced-memory', 'paced-objects'])('runs paced work in its own request: %s', async (name) => {
    const responses = await Promise.all(Array.from({ length: 8 }, () => workerd.send(`/run/${name}`, posted)))
    expect(responses.map(({ text }) => text)).toEqual(Array(8).fill('ok'))
  })

  test('makes room in a queue that is full of cancelled requests', async () => {
    const held = await beginHeld('/run/memory', posted)
    expect(await (await begin('/run/memory', { ...posted, doomed: true })).cancel()).toBe(499)
    await held.finish()
    await expect.poll(() => workerd.statuses(1, '/run/memory?maxQueue=1', posted), patiently).toEqual([200])
  })

  test('has had no request hang, or touch the I/O of another', () => {
    expect(workerd.log).not.toMatch(/hung|never generate|never settle|different request\.|Uncaught/)
  })
})
