import { isBuiltin } from 'node:module'
import { isIP } from 'node:net'
import { fileURLToPath } from 'node:url'
import { createContext, runInContext } from 'node:vm'
import { addressKey } from '@spillway/core'
import fc from 'fast-check'
import { rolldown } from 'rolldown'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { platform as onNode } from '../../packages/core/dist/node/platform.js'
import { platform as onWeb } from '../../packages/core/dist/web/platform.js'

const WEB_GLOBALS =
  `AbortController AbortSignal Headers ReadableStream Request Response TextDecoder TextEncoder URL atob
  btoa performance queueMicrotask structuredClone clearTimeout clearInterval`.split(/\s+/)

async function bundle(entry: string, conditions: string[]) {
  const build = await rolldown({
    input: fileURLToPath(new URL(`programs/${entry}`, import.meta.url)),
    platform: 'neutral',
    resolve: { conditionNames: conditions, mainFields: ['main'] },
    plugins: [{ name: 'no-node', resolveId: (name) => (isBuiltin(name) ? expect.fail(`${name} is imported`) : null) }],
  })
  const { output } = await build.generate({ format: 'iife', name: 'bundled' })
  await build.close()
  return output[0].code
}

describe.each([
  ['Workers', 'web-packages.mjs', ['workerd', 'worker', 'browser']],
  ["Next's edge runtime", 'web-packages.mjs', ['edge-light', 'browser']],
  ['any other worker, from the root package', 'web-root-package.mjs', ['worker', 'browser']],
])('a bundle for %s', (_, entry, conditions) => {
  let code: string
  beforeAll(async () => {
    code = await bundle(entry, conditions)
  })

  /** Runs `app` on the bundle's exports, where there are only Web globals. Its timers are numbers, as on the Web. */
  function start(app) {
    const globals = {
      ...Object.fromEntries(WEB_GLOBALS.map((name) => [name, globalThis[name]])),
      setTimeout: vi.fn((...args) => Number(setTimeout(...args))),
      setInterval: vi.fn((...args) => Number(setInterval(...args))),
      crypto: {
        getRandomValues: vi.fn((array) => crypto.getRandomValues(array)),
        randomUUID: vi.fn(() => crypto.randomUUID()),
      },
      console: { warn: vi.fn() },
    }
    return { made: runInContext(`${code}\n;(${app})(bundled)`, createContext(globals)), ...globals }
  }

  const request = (headers = {}) => new Request('http://localhost/', { headers: { 'x-real-ip': '::1', ...headers } })

  test('limits a fetch handler by address and by API key, and draws nothing until the first request', async () => {
    const { made, crypto, setTimeout, setInterval } = start(({ forFetch }) => {
      const limit = forFetch.rateLimit({
        policies: [
          { limit: 1, window: '1h' },
          { algorithm: 'concurrency', limit: 5 },
        ],
        address: (request) => request.headers.get('x-real-ip'),
        apiKey: { lookup: () => ({}) },
      })
      return forFetch.shed()(limit(() => new Response(null)))
    })
    for (const spy of [...Object.values(crypto), setTimeout, setInterval]) expect(spy).not.toHaveBeenCalled()
    for (const headers of [{}, { 'x-real-ip': '203.0.113.7' }, { 'x-api-key': 'a' }, { 'x-api-key': 'b' }]) {
      expect([(await made(request(headers))).status, (await made(request(headers))).status]).toEqual([200, 429])
    }
    expect(crypto.getRandomValues).toHaveBeenCalled()
  })

  test('limits a Hono app', async () => {
    const { made } = start(({ forHono, Hono }) =>
      new Hono().use(forHono.rateLimit({ limit: 1, key: () => 'ключ' })).get('/', (c) => c.text('ok')),
    )
    expect([(await made.fetch(request())).status, (await made.fetch(request())).status]).toEqual([200, 429])
  })

  test('runs work that has to wait', async () => {
    const { made } = start(({ core }) => core.createLimiter({ algorithm: 'leaky-bucket', limit: 100, window: '1s' }))
    expect(await Promise.all([1, 2, 3].map((number) => made.run('key', () => number)))).toEqual([1, 2, 3])
  })

  test('warns on the console, and says what is wrong', () => {
    const { made: core, console } = start(({ core }) => core)
    core.createLimiter({ window: 60 })
    expect(console.warn).toHaveBeenCalledWith(expect.stringContaining('SPILLWAY_SHORT_WINDOW'))
    expect(() => core.createLimiter({ limit: 'many' })).toThrow(`Option "limit" cannot be 'many'`)
    expect(() => core.throttle()).toThrow('run them on Node')
  })
})

describe("the Web's counterparts agree with Node", () => {
  test.each(['utf8', 'utf16le'])('on the digest of %s text, lone surrogates too', (encoding) => {
    const unit = fc
      .oneof(fc.nat(0xffff), fc.integer({ min: 0xd800, max: 0xdfff }))
      .map((code) => String.fromCharCode(code))
    const agree = (text) => onWeb.sha256(text, encoding) === onNode.sha256(text, encoding)
    fc.assert(fc.property(fc.string({ unit, maxLength: 200, size: 'max' }), agree), { seed: 1 })
  })

  test.each([['text'], ['a\nb'], [1.5], [5n], [null], [undefined], [{ password: 'x' }], [[1]]])(
    'on showing %o',
    (value) => {
      expect(onWeb.show(value)).toBe(onNode.show(value))
    },
  )

  test('on what is a proxy', () => {
    expect([new Proxy({}, {}), { limit: 1 }].map(onWeb.isProxy)).toEqual([true, false])
  })

  test('on what is an address', () => {
    const group = fc.constantFrom('0', 'a', 'Ff', '0db8', 'ffff', '1', '2', '3', '4', '5', '6', '7', '', '0abcd', 'g')
    const byte = fc.constantFrom('0', '9', '10', '99', '100', '199', '249', '255', '1', '2', '256', '01', '0x1', '')
    const ipv4 = fc.array(byte, { minLength: 3, maxLength: 5 }).map((bytes) => bytes.join('.'))
    const side = fc.array(group, { maxLength: 9 }).map((groups) => groups.join(':'))
    const ipv6 = fc.tuple(
      side,
      fc.constantFrom('', ':', '::'),
      side,
      fc.oneof(
        fc.constant(''),
        ipv4,
        ipv4.map((text) => `:${text}`),
      ),
    )
    const texts = fc.sample(
      fc.oneof(
        ipv4,
        ipv6.map((pieces) => pieces.join('')),
      ),
      { seed: 1, numRuns: 20_000 },
    )
    const isAccepted = (text) => {
      try {
        // In brackets, the last group cannot pass for a port.
        return Boolean(addressKey(`[${text}]`))
      } catch (error) {
        if (error.code !== 'SPILLWAY_INVALID_ARGUMENT') throw error
        return false
      }
    }
    expect(new Set(texts.map(isIP))).toEqual(new Set([0, 4, 6]))
    expect(texts.filter((text) => isAccepted(text) !== (isIP(text) !== 0))).toEqual([])
  })
})
