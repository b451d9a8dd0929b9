import { setTimeout as sleep } from 'node:timers/promises'
import { LoadControl } from '@spillway/core/internal'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { gate } from '../http/gate.js'
import { until } from '../http/until.js'
import { apps } from './apps.js'

const PATIENT = { concurrency: 1, maxWait: '20s' }
const firstSegment = ({ url }) => url.split('/')[1]
const BAD = [() => ({}), () => Promise.reject(new Error('failed'))]

/** Calls the real `method` of load control, and keeps the calls. */
function watch(method) {
  const spy = vi.spyOn(LoadControl.prototype, method)
  onTestFinished(() => spy.mockRestore())
  return spy.mock
}

describe.each(apps)('$name', { timeout: 30_000 }, ({ name, start }) => {
  /** An app with `/hold` at work until `release` is called. */
  async function held(options) {
    const { open, opened } = gate()
    const app = await start(options, ({ url }) => (url === '/hold' ? opened.then(() => 'ok') : 'ok'))
    await app.open('/hold')
    await until(() => expect(app.handled).toEqual(['/hold']))
    return { ...app, release: open }
  }

  test.each([
    ['at once', firstSegment],
    ['by a promise', async (request) => firstSegment(request)],
  ])('tenants that are named %s take turns, each in its own order', async (_how, tenant) => {
    const app = await held({ ...PATIENT, tenant })
    for (const path of ['/a/1', '/a/2', '/a/3', '/b/1', '/b/2']) await app.open(path)
    app.release()
    await until(() => expect(app.handled).toEqual(['/hold', '/a/1', '/b/1', '/a/2', '/b/2', '/a/3']))
  })

  test("with no tenant, the client's address is the tenant", async () => {
    const waits = watch('wait')
    const app = await held({ ...PATIENT, tenant: () => undefined })
    await app.open('/')
    await until(() => expect(waits.calls.length).toBeGreaterThan(0))
    // A fetch handler knows no address.
    expect(waits.calls.at(-1)[1].tenant).toBe(name === 'fetch' ? '' : 'ip:127.0.0.1')
  })

  test.each(BAD)('a tenant that fails is an error: %s', async (bad) => {
    const app = await held({ ...PATIENT, tenant: ({ url }) => (url === '/' ? bad() : 'a') })
    expect([(await app.get()).status, app.handled]).toEqual([500, ['/hold']])
  })

  test.each(BAD)('a route that fails is an error: %s', async (route) => {
    const app = await start({ route }, () => 'ok')
    expect([(await app.get()).status, app.handled]).toEqual([500, []])
  })

  test.each(['tenant', 'route'])('a %s that is no function is refused at start-up', (option) =>
    expect(start({ [option]: 'a' }, () => 'ok')).rejects.toThrow(option),
  )

  test('route names the work, and by default the method and the folded path do', async () => {
    const routes = watch('routeOf')
    const app = await start({ route: async ({ url }) => (url === '/graphql' ? 'search' : undefined) }, () => 'ok')
    for (const path of ['/graphql', '/v1/users/42?page=2', `/files/${'x'.repeat(30)}/meta`]) await app.get(path)
    await app.request.post('/orders').type('text').send('a')
    const names = new Set(routes.calls.map(([route]) => route))
    expect([...names]).toEqual(['search', 'GET /v1/users/*', 'GET /files/*/meta', 'POST /orders'])
  })

  test('an error is no evidence of speed, and a success is', async () => {
    const routes = watch('routeOf')
    const ends = watch('finish')
    const app = await start({}, ({ url }) => (url === '/fails' ? Promise.reject(new Error('failed')) : 'ok'))
    expect([await app.statuses(1, '/fails'), await app.statuses(1, '/works')]).toEqual([[500], [200]])
    await until(() => expect(routes.results.map(({ value }) => value.atWork)).toEqual([0, 0]))
    const failedOf = (route) => ends.calls.find(([work]) => work.route.name === route)[1]
    expect([failedOf('GET /fails'), failedOf('GET /works')]).toEqual([true, false])
  })

  test('a dry run holds nothing, and reports what passes the concurrency', async () => {
    const heard = []
    const app = await held({ ...PATIENT, dryRun: true, observers: [{ workShed: (event) => heard.push(event) }] })
    expect(await app.statuses(2)).toEqual([200, 200])
    expect(heard).toMatchObject(Array(2).fill({ dryRun: true, reason: 'overload', waitedMs: 0 }))
  })
})

test('fast answers of 503 do not lower what a route usually takes', async () => {
  const routes = watch('routeOf')
  let isDown = false
  const app = await apps[0].start({}, async ({ response }) => {
    if (isDown) response.statusCode = 503
    else await sleep(200)
    return 'answer'
  })
  const burst = () => Promise.all(Array.from({ length: 40 }, () => app.get()))
  await burst()
  isDown = true
  for (let round = 0; round < 4; round++) await burst()
  expect(routes.results[0].value.usualMs).toBeGreaterThan(190)
})
