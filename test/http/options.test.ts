import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { frameworks } from './frameworks.js'

const lookup = () => undefined

describe.each(frameworks)('$name: options', ({ start }) => {
  describe.each([
    ['app-wide', (options) => ({ limiters: [options] })],
    ['on a route', (options) => ({ routes: [{ path: '/', limiters: [options] }] })],
  ])('%s', (_where, arrange) => {
    const refusal = (options, code, word) =>
      expect(start(arrange(options))).rejects.toMatchObject({ code, message: expect.stringContaining(word) })

    test.each([
      ['limit', '2'],
      ['limit', Number.NaN],
      ['limit', -1],
      ['limit', 1.5],
      ['window', 0],
      ['window', 'soon'],
      ['key', 'x-user'],
      ['plan', 5],
      ['cost', -1],
      ['cost', '2'],
      ['skip', true],
      ['handler', 'Slow down'],
      ['allowList', '192.0.2.1'],
      ['allowList', ['localhost']],
      ['allowList', ['192.0.2.0/33']],
      ['allowList', ['192.0.2.0/']],
      ['ipv6Subnet', 129],
      ['ipv6Subnet', '56'],
      ['headers', 'draft-7'],
      ['headers', ['draft-6', 'draft-10']],
      ['limiter', {}],
    ])('%s: %o stops the app from starting', async (option, value) => {
      await refusal({ [option]: value }, 'SPILLWAY_INVALID_OPTION', option)
    })

    test.each([
      ['lookup', { apiKey: {} }],
      ['cacheFor', { apiKey: { lookup, cacheFor: 'soon' } }],
      ['maxUnknown', { apiKey: { lookup, maxUnknown: -1 } }],
      ['header', { apiKey: { lookup, header: 5 } }],
      ['apiKey', { apiKey: { lookup }, key: () => 'owner' }],
      ['apiKey', { apiKey: { lookup }, plan: () => 'pro' }],
      ['limiter', { limiter: createLimiter({}), limit: 5 }],
    ])('a missing, bad or conflicting %s stops the app from starting (%#)', async (word, options) => {
      await refusal(options, 'SPILLWAY_INVALID_OPTION', word)
    })

    test.each([
      [{ windowMs: 1000 }, /\bwindow\b/],
      [{ timeWindow: 1000 }, /\bwindow\b/],
      [{ max: 5 }, /\blimit\b/],
      [{ keyGenerator: lookup }, /\bkey\b/],
      [{ colour: 'blue' }, /colour/],
      [{ apiKey: { lookup, ttl: 5 } }, /ttl/],
    ])('the unknown option in %o is answered with %s', async (options, message) => {
      await expect(start(arrange(options))).rejects.toMatchObject({
        code: 'SPILLWAY_UNKNOWN_OPTION',
        message: expect.stringMatching(message),
      })
    })

    test('undefined means the default', async () => {
      const names = ['limit', 'key', 'plan', 'apiKey', 'cost', 'skip', 'allowList', 'ipv6Subnet', 'headers', 'handler']
      const app = await start(arrange(Object.fromEntries([...names, 'limiter'].map((name) => [name, undefined]))))
      expect((await app.get()).headers).toMatchObject({ 'ratelimit-limit': '60', 'ratelimit-remaining': '59' })
    })
  })

  test('an app-wide limiter on a given store needs a name', async () => {
    await expect(start({ limiters: [{ store: memoryStore() }] })).rejects.toMatchObject({
      code: 'SPILLWAY_INVALID_OPTION',
      message: expect.stringContaining('name'),
    })
  })
})
