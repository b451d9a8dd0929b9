import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { freezeClock } from './clock.js'
import { fieldNames } from './fields.js'
import { frameworks } from './frameworks.js'

freezeClock()

describe.each(frameworks)('$name: routes', ({ start }) => {
  const twoRoutes = (options) => ({ routes: ['/a', '/b'].map((path) => ({ path, limiters: [options] })) })

  test('every spelling of a route, and HEAD for GET, spends one allowance', async () => {
    const app = await start({ routes: [{ path: '/login', limiters: [{ limit: 4 }] }] })
    async function round() {
      const responses = []
      for (const path of ['/login?x=1', '/login/', '/LOGIN']) responses.push(await app.get(path))
      responses.push(await app.request.head('/login'))
      return responses.map(({ status }) => status)
    }
    expect(await round()).toEqual([200, 200, 200, 200])
    expect(await round()).toEqual([429, 429, 429, 429])
  })

  test('the values of a path parameter spend one allowance', async () => {
    const app = await start({ routes: [{ path: '/users/:id', limiters: [{ limit: 1 }] }] })
    expect([(await app.get('/users/1')).status, (await app.get('/users/2')).status]).toEqual([200, 429])
  })

  test("a route's limit leaves other routes alone", async () => {
    const app = await start({ routes: [{ path: '/a', limiters: [{ limit: 1 }] }, { path: '/b' }] })
    expect(await app.statuses(2, '/a')).toEqual([200, 429])
    const other = await app.get('/b')
    expect(other.status).toBe(200)
    expect(fieldNames(other)).toEqual([])
  })

  test('two routes given the same options have an allowance each', async () => {
    const app = await start(twoRoutes({ limit: 1 }))
    expect([...(await app.statuses(2, '/a')), ...(await app.statuses(2, '/b'))]).toEqual([200, 429, 200, 429])
  })

  test.each([
    ['a limiter', () => ({ limiter: createLimiter({ limit: 3 }) })],
    ['a name and a store', () => ({ name: 'shared', store: memoryStore(), limit: 3 })],
  ])('two routes that share %s of 3 admit 3 in all', async (_what, options) => {
    const app = await start(twoRoutes(options()))
    for (const path of ['/a', '/b', '/a', '/b', '/a', '/b']) await app.get(path)
    expect(app.handled).toEqual(['/a', '/b', '/a'])
  })

  test('an app-wide limit covers every route, and paths that have none', async () => {
    const app = await start({ limiters: [{ limit: 2 }], routes: [{ path: '/a' }, { path: '/b' }] })
    const statuses = []
    for (const path of ['/a', '/missing', '/b', '/missing']) statuses.push((await app.get(path)).status)
    expect(statuses).toEqual([200, 404, 429, 429])
  })
})
