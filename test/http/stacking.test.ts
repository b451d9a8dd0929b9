import { createLimiter } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { freezeClock } from './clock.js'
import { draft6, legacy, list } from './fields.js'
import { frameworks } from './frameworks.js'
import { captureWarnings } from './warnings.js'

const clock = freezeClock()

const fixed = (limit, window, options) => ({ algorithm: 'fixed-window', limit, window, ...options })

describe.each(frameworks)('$name: stacked limiters', ({ start }) => {
  test('many that wait for the end of a response add no pile of listeners', async () => {
    const warnings = captureWarnings()
    const app = await start({ limiters: Array.from({ length: 12 }, () => ({ count: 'failures' })) })
    expect(await app.statuses(2)).toEqual([200, 200])
    expect(warnings).toEqual([])
  })

  describe.each([
    ['both app-wide', (first, second) => ({ limiters: [first, second] })],
    [
      'app-wide and on the route',
      (first, second) => ({ limiters: [first], routes: [{ path: '/', limiters: [second] }] }),
    ],
    ['both on the route', (first, second) => ({ routes: [{ path: '/', limiters: [first, second] }] })],
  ])('%s', (_where, arrange) => {
    const stack = (first, second) => start(arrange(first, second))

    test.each(['first', 'last'])('both are enforced and the tighter is shown when it runs %s', async (place) => {
      const headers = ['draft-6', 'legacy']
      const pair = [fixed(2, '1s', { headers }), fixed(3, '1h', { headers })]
      const app = await stack(...(place === 'first' ? pair : pair.reverse()))
      const response = await app.get()
      expect(draft6(response)).toEqual({ limit: 2, remaining: 1, reset: 1 })
      expect(legacy(response)).toMatchObject({ limit: 2, remaining: 1 })
      expect(list(response, 'ratelimit-policy').sort()).toEqual([
        [2, { w: 1 }],
        [3, { w: 3600 }],
      ])
      await app.get()
      clock.advance(1000)
      expect(draft6(await app.get())).toEqual({ limit: 3, remaining: 0, reset: 3599 })
      expect(await app.statuses(1)).toEqual([429])
    })

    test('each charges on its own: the first for what the second denies', async () => {
      const [first, second] = [createLimiter(fixed(3, '1h')), createLimiter(fixed(1, '1m'))]
      const app = await stack({ limiter: first }, { limiter: second })
      expect(await app.statuses(2)).toEqual([200, 429])
      expect(await first.peek('ip:127.0.0.1')).toMatchObject({ remaining: 1 })
    })

    test('what the first denies never reaches the second', async () => {
      const limiter = createLimiter(fixed(5, '1m'))
      const app = await stack(fixed(1, '1m'), { limiter })
      expect(await app.statuses(3)).toEqual([200, 429, 429])
      expect(await limiter.peek('ip:127.0.0.1')).toMatchObject({ remaining: 4 })
    })

    test('a denial is described by the limiter that denied, even if the other has less left', async () => {
      const app = await stack(fixed(2, '1h', { name: 'outer' }), fixed(5, '1m', { name: 'inner', cost: 3 }))
      await app.get()
      const denied = await app.get()
      expect(draft6(denied)).toEqual({ limit: 5, remaining: 2, reset: 60 })
      expect(denied.headers['retry-after']).toBe('60')
      expect(denied.body['violated-policies']).toEqual(['inner'])
    })

    test('draft 6 lists a quota number once', async () => {
      const app = await stack(fixed(5, '1m'), fixed(5, '1h'))
      expect(list(await app.get(), 'ratelimit-policy')).toEqual([[5, { w: 3600 }]])
    })

    test('draft 10 lists both, under distinct names', async () => {
      const alike = { name: 'default', headers: 'draft-10' }
      const app = await stack(fixed(5, '1m', alike), fixed(9, '1h', alike))
      await app.get()
      const response = await app.get()
      expect(list(response, 'ratelimit-policy')).toEqual([
        ['default', { q: 5, w: 60 }],
        ['default-2', { q: 9, w: 3600 }],
      ])
      expect(list(response, 'ratelimit')).toEqual([
        ['default', { r: 3, t: 60 }],
        ['default-2', { r: 7, t: 3600 }],
      ])
    })

    test('two drafts never mix their items in RateLimit-Policy', async () => {
      const app = await stack(fixed(5, '1m'), fixed(9, '1h', { headers: 'draft-10' }))
      const kinds = list(await app.get(), 'ratelimit-policy').map(([value]) => typeof value)
      expect(new Set(kinds).size).toBe(1)
    })

    test('a limiter with headers: false stays out of the headers of the other', async () => {
      const app = await stack(fixed(2, '1m', { headers: false }), fixed(9, '1h'))
      const response = await app.get()
      expect(draft6(response)).toMatchObject({ limit: 9 })
      expect(list(response, 'ratelimit-policy')).toEqual([[9, { w: 3600 }]])
    })
  })
})
