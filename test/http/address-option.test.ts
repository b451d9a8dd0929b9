import { addressKey, createLimiter } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test, vi } from 'vitest'
import { apps } from '../traffic/apps.ts'
import { charged, meter } from '../traffic/bytes.ts'
import { from, listen } from './client.js'
import { frameworks } from './frameworks.js'
import { captureWarnings, warning } from './warnings.js'

const address = (request) => request.headers['x-real-ip']
const real = (text) => ({ 'x-real-ip': text })
const once = { limit: 1, window: '1d' }

describe.each(frameworks)('$name: address', ({ start, hasProxySetting }) => {
  test.each([
    ['plain', address],
    ['async', async (request) => address(request)],
  ])('its addresses are grouped like any other, and nothing warns (%s)', async (_, address) => {
    const warnings = captureWarnings()
    const app = await start({ trust: 'none', limiters: [{ ...once, address }] })
    const clients = ['192.0.2.1', '192.0.2.2', '::ffff:192.0.2.1', '2001:db8::1', '[2001:db8:0:ff::2]:443']
    const requests = clients.map((client) => ({ ...real(client), ...from('198.51.100.1') }))
    expect(await app.statusesOf(requests)).toEqual([200, 200, 429, 200, 429])
    expect(warnings).toEqual([])
  })

  test('they are blocked and reset by addressKey', async () => {
    const limiter = createLimiter(once)
    const app = await start({ limiters: [{ limiter, address }] })
    await limiter.block(addressKey('192.0.2.1'), '1h')
    expect(await app.statusesOf(['192.0.2.1', '192.0.2.2'].map(real))).toEqual([429, 200])
    await limiter.reset(addressKey('192.0.2.1'))
    expect(await app.statuses(2, '/', real('192.0.2.1'))).toEqual([200, 429])
  })

  test("allowList matches them, and never the framework's address", async () => {
    captureWarnings()
    const app = await start({ limiters: [{ ...once, address, allowList: ['10.0.0.0/8'] }] })
    expect(await app.statuses(2, '/', real('10.0.0.1'))).toEqual([200, 200])
    expect(await app.statuses(2, '/', { ...real('192.0.2.1'), ...from('10.0.0.1') })).toEqual([200, 429])
    expect(await app.statuses(2, '/', from('10.0.0.1'))).toEqual([200, 429])
  })

  test.runIf(hasProxySetting).each([undefined, null, '', 'unknown', '192.0.2.7, 192.0.2.8', ['192.0.2.7'], 7])(
    "%o falls back to the framework's address, with one warning",
    async (value) => {
      const warnings = captureWarnings()
      const app = await start({ limiters: [{ ...once, address: () => value }] })
      expect(await app.statusesOf(['192.0.2.1', '192.0.2.2', '192.0.2.1'].map(from))).toEqual([200, 200, 429])
      expect(warnings).toEqual([warning('SPILLWAY_NO_ADDRESS', expect.stringContaining('"address" returned'))])
    },
  )

  test('it serves an empty key and maxUnknown', async () => {
    const lookup = vi.fn()
    const byKey = { ...once, address, key: () => undefined }
    const app = await start({ limiters: [{ address, apiKey: { lookup, maxUnknown: 1 } }, byKey] })
    const clients = ['192.0.2.1', '192.0.2.2', '192.0.2.1']
    const requests = clients.map((client, index) => ({ ...real(client), 'x-api-key': `invented-${index}` }))
    expect(await app.statusesOf(requests)).toEqual([200, 200, 429])
    expect(lookup).toHaveBeenCalledTimes(2)
  })

  test("what it throws goes to the framework's error handling", async () => {
    const failure = new Error('no header')
    const app = await start({ limiters: [{ address: vi.fn().mockRejectedValue(failure) }] })
    expect(await app.statuses(1)).toEqual([500])
    expect(app.errors).toEqual([failure])
  })

  test("a header's name is refused at start-up", async () => {
    await expect(start({ limiters: [{ address: 'x-real-ip' }] })).rejects.toThrow(/"address".*give a function/)
  })
})

test.each(apps)('$name: bandwidth charges the bytes to that address', async ({ start }) => {
  const limiter = createLimiter(meter)
  const app = await start([{ bandwidth: { limiter, address } }], { handle: () => 'x'.repeat(100) })
  await app.get({ headers: real('192.0.2.1') })
  expect(await charged(limiter, addressKey('192.0.2.1'))).toBe(100)
})

test("a Fastify route inherits the plugin's address", async () => {
  const server = Fastify()
  await server.register(rateLimit, { address, global: false })
  server.get('/', { config: { rateLimit: once } }, () => 'ok')
  await server.ready()
  const app = await listen(server.server)
  expect(await app.statusesOf(['192.0.2.1', '192.0.2.2', '192.0.2.1'].map(real))).toEqual([200, 200, 429])
})
