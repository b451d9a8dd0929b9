import { createLimiter } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { from } from './client.js'
import { freezeClock } from './clock.js'
import { frameworks } from './frameworks.js'

freezeClock()

const as = (user, address = '192.0.2.1') => ({ 'X-User': user, ...from(address) })
const user = (request) => request.headers['x-user']

describe.each(frameworks)('$name: key', ({ start, body }) => {
  test.each([
    ['a plain function', user],
    ['an async function', async (request) => user(request)],
    ['a function that returns a number', (request) => Number(user(request))],
  ])('the value of %s is the key, from any address', async (_kind, key) => {
    const app = await start({ limiters: [{ limit: 1, key }] })
    const requests = [as('0'), as('1'), as('0', '192.0.2.2'), as('1', '192.0.2.3')]
    expect(await app.statusesOf(requests)).toEqual([200, 200, 429, 429])
  })

  test.each([undefined, null, ''])('%j means the address', async (nothing) => {
    const limiter = createLimiter({ limit: 1 })
    const app = await start({ limiters: [{ limiter, key: async () => nothing }] })
    expect(await app.statusesOf(['192.0.2.1', '192.0.2.2', '192.0.2.1'].map(from))).toEqual([200, 200, 429])
    expect(await limiter.peek('ip:192.0.2.2')).toMatchObject({ remaining: 0 })
  })

  test("a key that looks like an address's cannot spend that address's allowance", async () => {
    const limiter = createLimiter({ limit: 1 })
    const app = await start({ limiters: [{ limiter, key: user }] })
    expect(await app.statuses(2, '/', as('ip:192.0.2.9'))).toEqual([200, 429])
    expect(await app.statusesOf([as('192.0.2.9'), from('192.0.2.9')])).toEqual([200, 200])
    expect(await limiter.peek('\\ip:192.0.2.9')).toMatchObject({ remaining: 0 })
  })

  test('keys named like members of Object are ordinary keys', async () => {
    const app = await start({ limiters: [{ limit: 1, key: user }] })
    const requests = ['__proto__', 'constructor', '__proto__', 'constructor'].map((name) => as(name))
    expect(await app.statusesOf(requests)).toEqual([200, 200, 429, 429])
  })

  describe('out of a JSON body', () => {
    async function startLogin() {
      const limiters = [{ limit: 1, key: (request) => body(request).user }]
      const app = await start({ json: true, routes: [{ method: 'post', path: '/login', limiters }] })
      return { app, logIn: async (user) => (await app.request.post('/login').send({ user })).status }
    }

    test('a number and its text are one key', async () => {
      const { logIn } = await startLogin()
      expect([await logIn(7), await logIn('owner'), await logIn('7')]).toEqual([200, 200, 429])
    })

    test.each([[{ name: 'owner' }], [['owner']], [[]], [true], [false]])(
      '%j is an error, never a fresh allowance',
      async (value) => {
        const { app, logIn } = await startLogin()
        expect(await logIn(value)).toBe(500)
        expect(app.handled).toEqual([])
        expect(app.errors).toMatchObject([{ code: 'SPILLWAY_INVALID_ARGUMENT', message: expect.stringMatching('key') }])
        expect([await logIn('owner'), await logIn(undefined)]).toEqual([200, 200])
      },
    )
  })
})
