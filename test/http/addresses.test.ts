import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { addressKey, createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { from } from './client.js'
import { freezeClock } from './clock.js'
import { fieldNames } from './fields.js'
import { frameworks } from './frameworks.js'
import { captureWarnings, warning } from './warnings.js'

freezeClock()

describe.each(frameworks)('$name', ({ start, hasProxySetting, seesNode }) => {
  /** The status each address gets in turn, when a client has one request. */
  async function visit(addresses, options = {}) {
    const app = await start({ limiters: [{ limit: 1, ...options }] })
    return app.statusesOf(addresses.map(from))
  }

  describe('addresses', () => {
    test('each IPv4 address has its own allowance', async () => {
      expect(await visit(['192.0.2.1', '192.0.2.2', '192.0.2.1'])).toEqual([200, 200, 429])
    })

    test('IPv6 addresses of one /56 share an allowance', async () => {
      const addresses = ['2001:db8:0:100::1', '2001:db8:0:1ff:ffff::2', '2001:db8:0:200::1', '2001:db8:0:ff::1']
      expect(await visit(addresses)).toEqual([200, 429, 200, 200])
    })

    test.each([
      [48, '2001:db8:0:ffff::1', '2001:db8:1::1'],
      [60, '2001:db8:0:f::1', '2001:db8:0:10::1'],
      [64, '2001:db8::ffff:0:0:1', '2001:db8:0:1::1'],
      [128, '2001:db8:0::1', '2001:db8::2'],
    ])('ipv6Subnet %i sets the prefix that counts as one client', async (ipv6Subnet, inside, outside) => {
      expect(await visit(['2001:db8::1', inside, outside], { ipv6Subnet })).toEqual([200, 429, 200])
    })

    test('IPv4-mapped addresses count as the IPv4 address they carry', async () => {
      expect(await visit(['::ffff:192.0.2.1', '::ffff:192.0.2.2', '192.0.2.1'])).toEqual([200, 200, 429])
    })

    test.each([
      ['192.0.2.1:5000', '192.0.2.1:5001'],
      ['192.0.2.1:5000', '192.0.2.1'],
      ['192.0.2.1', '::FFFF:c000:201'],
      ['192.0.2.1', '0:0:0:0:0:ffff:192.0.2.1'],
      ['192.0.2.1', '[::ffff:192.0.2.1]:443'],
      ['192.0.2.1', '::ffff:192.0.2.1:50123'],
      ['192.0.2.1', '64:ff9b::192.0.2.1'],
      ['::192.0.2.1', '::c000:201'],
      ['2001:db8:1:2:3:4:5:6', '2001:db8:1:2:3:4:5:6:50123'],
      ['2001:db8::1', '[2001:db8::1]:443'],
      ['2001:db8::1', '[2001:db8::1]'],
      ['2001:db8::a', '2001:0DB8:0000:0000:0000:0000:0000:000A'],
      ['fe80::1%eth0', 'fe80::1%eth1'],
    ])('%s and %s are one client', async (first, second) => {
      // The last request shows that the two were not both taken for the proxy's own address.
      expect(await visit([first, second, '127.0.0.1'], { ipv6Subnet: 128 })).toEqual([200, 429, 200])
    })

    test.each(['203.0.113.7', '2001:db8::7'])('addressKey gives the key that %s is charged under', async (address) => {
      const limiter = createLimiter({ limit: 1 })
      const app = await start({ limiters: [{ limiter }] })
      expect(await app.statuses(2, '/', from(address))).toEqual([200, 429])
      await limiter.reset(addressKey(address))
      expect(await app.statuses(1, '/', from(address))).toEqual([200])
    })
  })

  // Away from Node an adapter cannot tell apps apart, so it warns once for the process: see hono.test.ts and fetch.test.ts.
  describe.runIf(seesNode)('proxies', () => {
    const twoLimiters = [{ limit: 1 }, { limit: 5 }]

    test('behind one trusted hop, what the client itself forwards is ignored and nothing warns', async () => {
      const warnings = captureWarnings()
      expect(await visit(['198.51.100.1, 192.0.2.1', '198.51.100.2, 192.0.2.1'])).toEqual([200, 429])
      expect(warnings).toEqual([])
    })

    test('direct clients cause no warning', async () => {
      const warnings = captureWarnings()
      const app = await start({ trust: 'none', limiters: twoLimiters })
      expect(await app.statuses(2)).toEqual([200, 429])
      expect(warnings).toEqual([])
    })

    test('an untrusted X-Forwarded-For is ignored, with one warning for the app', async () => {
      const warnings = captureWarnings()
      const app = await start({ trust: 'none', limiters: twoLimiters })
      expect(await app.statusesOf(['192.0.2.1', '192.0.2.2', '192.0.2.3'].map(from))).toEqual([200, 429, 429])
      expect(warnings).toEqual([warning('SPILLWAY_PROXY_NOT_TRUSTED', expect.stringMatching(/proxy/i))])
    })

    describe.each(hasProxySetting ? ['none', 'one-hop', 'all'] : ['none'])('with trust in %s', (trust) => {
      test.each([
        ['X-Real-IP', '192.0.2.1', '127.0.0.1'],
        ['Forwarded', 'for=192.0.2.1;by=127.0.0.1', 'For="127.0.0.1:5000";proto=https'],
      ])('a local proxy that sends only %s causes one warning, naming address', async (header, remote, local) => {
        const warnings = captureWarnings()
        const app = await start({ trust, limiters: twoLimiters })
        await app.get('/', { [header]: local })
        expect(warnings).toEqual([])
        await app.statuses(2, '/', { [header]: remote })
        const message = expect.stringMatching(new RegExp(`^${header} .*"address"`))
        expect(warnings).toEqual([warning('SPILLWAY_PROXY_NOT_TRUSTED', message)])
      })
    })

    test('X-Real-IP and Forwarded beside a trusted X-Forwarded-For cause no warning', async () => {
      const warnings = captureWarnings()
      const app = await start({ limiters: twoLimiters })
      await app.statuses(2, '/', { ...from('192.0.2.1'), 'X-Real-IP': '192.0.2.1', Forwarded: 'for=192.0.2.1' })
      expect(warnings).toEqual([])
    })

    test("a first request from the proxy's own machine does not use up the check", async () => {
      const warnings = captureWarnings()
      const app = await start({ trust: 'none', limiters: twoLimiters })
      await app.statusesOf(['127.0.0.1', '192.0.2.1'].map(from))
      expect(warnings).toEqual([warning('SPILLWAY_PROXY_NOT_TRUSTED', expect.any(String))])
    })

    test.runIf(hasProxySetting)('trusting every proxy is obeyed, with one warning for the app', async () => {
      const warnings = captureWarnings()
      const app = await start({ trust: 'all', limiters: twoLimiters })
      const chains = ['198.51.100.1, 192.0.2.1', '198.51.100.2, 192.0.2.1', '198.51.100.1, 192.0.2.2']
      expect(await app.statusesOf(chains.map(from))).toEqual([200, 200, 429])
      expect(warnings).toEqual([warning('SPILLWAY_PROXY_TRUSTS_ALL', expect.stringMatching(/proxy/i))])
    })

    test("text that is no address is charged to the socket's, with one warning for the app", async () => {
      const warnings = captureWarnings()
      const app = await start({ limiters: twoLimiters })
      const reported = ['unknown', '192.0.2', '0x7f.1', '999.0.2.1', '127.0.0.1']
      expect(await app.statusesOf(reported.map(from))).toEqual([200, 429, 429, 429, 429])
      expect(warnings).toEqual([warning('SPILLWAY_NO_ADDRESS', expect.any(String))])
    })

    test('requests with no address at all share one allowance, with one warning', async () => {
      const warnings = captureWarnings()
      const folder = await mkdtemp(join(tmpdir(), 'spillway-'))
      onTestFinished(() => rm(folder, { recursive: true }))
      const app = await start({ trust: 'none', limiters: [{ limit: 2 }], socketPath: join(folder, 'http.sock') })
      expect(await app.statuses(3)).toEqual([200, 200, 429])
      expect(warnings).toEqual([warning('SPILLWAY_NO_ADDRESS', expect.any(String))])
    })
  })

  describe('allowList', () => {
    const allowList = ['192.0.2.1', '198.51.100.0/25', '2001:db8::1', '2001:db8:aa::/48', '::ffff:203.0.113.9']

    test.each([
      '192.0.2.1',
      '192.0.2.1:5000',
      '::ffff:192.0.2.1',
      '64:ff9b::192.0.2.1',
      '::c000:201',
      '198.51.100.127',
      '::ffff:198.51.100.1',
      '2001:DB8:0::1',
      '2001:db8:aa:ffff::1',
      '203.0.113.9',
    ])('%s is not limited', async (address) => {
      expect(await visit([address, address], { allowList })).toEqual([200, 200])
    })

    test.each(['192.0.2.10', '198.51.100.128', '2001:db8::2', '2001:db8:ab::1'])('%s is limited', async (address) => {
      expect(await visit([address, address], { allowList })).toEqual([200, 429])
    })

    test("NAT64's prefix exempts the clients that come through it, and no others", async () => {
      const addresses = ['64:ff9b::192.0.2.1', '64:ff9b::192.0.2.1', '192.0.2.1', '192.0.2.1']
      expect(await visit(addresses, { allowList: ['64:ff9b::/96'] })).toEqual([200, 200, 200, 429])
    })

    test('a listed address is neither charged nor sent headers, whatever its key', async () => {
      const app = await start({ limiters: [{ limit: 1, allowList, key: () => 'everyone' }] })
      expect(fieldNames(await app.get('/', from('192.0.2.1')))).toEqual([])
      expect(await app.statusesOf(['192.0.2.2', '192.0.2.3', '192.0.2.1'].map(from))).toEqual([200, 429, 200])
    })

    test('an untrusted X-Forwarded-For cannot claim a listed address', async () => {
      captureWarnings()
      const app = await start({ trust: 'none', limiters: [{ limit: 1, allowList }] })
      expect(await app.statuses(2, '/', from('192.0.2.1'))).toEqual([200, 429])
    })
  })
})
