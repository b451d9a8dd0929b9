import { setImmediate } from 'node:timers/promises'
import { Meter } from '@spillway/core/internal'
import { expect, onTestFinished, test, vi } from 'vitest'
import { freezeClock } from './clock.js'
import { gate } from './gate.js'
import { captureWarnings, warning } from './warnings.js'

const clock = freezeClock()

const known = () => ({})
const unknown = () => undefined
const hanging = () => new Promise(() => {})

/** Filling a cache takes too many requests for sockets, so these go straight to a gate's meter. */
function start(lookup, options = {}) {
  let lookups = 0
  function counted(apiKey) {
    lookups++
    return lookup(apiKey)
  }
  const framework = { address: ({ address }) => address, headers: ({ headers }) => headers }
  const { callers } = new Meter(framework, { apiKey: { lookup: counted, maxUnknown: 1_000_000, ...options } })

  /** Sends a request, and says whether it caused a look-up. */
  return function looksUp(apiKey, address = '192.0.2.1') {
    const before = lookups
    // A look-up that hangs is rejected when it times out.
    callers.identify({ address, headers: new Headers({ 'x-api-key': apiKey }) }).catch?.(() => {})
    return lookups > before
  }
}

test.each([
  [100_000, 'known keys', known],
  [10_000, 'unknown keys', unknown],
  [10_000, 'look-ups under way', hanging],
])('%i %s are kept, and one more drops the least recently used', (most, _, lookup) => {
  const looksUp = start(lookup)
  for (let index = 0; index < most; index++) looksUp(`key-${index}`)
  expect(looksUp('key-0')).toBe(false)
  looksUp('one more')
  expect(['key-0', 'key-2', 'key-1'].map((key) => looksUp(key))).toEqual([false, false, true])
})

test('the failed look-ups of 10,000 addresses are kept, and no more', () => {
  const looksUp = start(unknown, { maxUnknown: 1 })
  let invented = 0
  const mayLookUp = (index) => looksUp(`invented-${invented++}`, `10.0.${index >> 8}.${index & 255}`)
  const addresses = Array.from({ length: 10_000 }, (_, index) => index)
  addresses.forEach(mayLookUp)
  expect(addresses.some(mayLookUp)).toBe(false)
  mayLookUp(10_000)
  expect(addresses.some(mayLookUp)).toBe(true)
})

test('invented keys never push out a real one', () => {
  const looksUp = start((key) => (key === 'real' ? known() : unknown()))
  looksUp('real')
  for (let index = 0; index < 100_000; index++) looksUp(`invented-${index}`)
  expect(looksUp('real')).toBe(false)
})

test('a look-up that hangs is shared for 10 seconds, and then the next one is', () => {
  const looksUp = start(hanging)
  looksUp('key')
  clock.advance(9999)
  expect(looksUp('key')).toBe(false)
  clock.advance(1)
  expect([looksUp('key'), looksUp('key')]).toEqual([true, false])
})

test('a look-up that ends late leaves the next one shared', async () => {
  const { open, opened } = gate()
  const looksUp = start(vi.fn(hanging).mockReturnValueOnce(opened), { cacheFor: 0 })
  looksUp('key')
  clock.advance(10_000)
  expect(looksUp('key')).toBe(true)
  open()
  await setImmediate()
  expect(looksUp('key')).toBe(false)
})

test("in a PM2 worker, the warning about memory is for the app's limiter and not for that of maxUnknown", () => {
  const warnings = captureWarnings()
  vi.stubEnv('NODE_APP_INSTANCE', '1')
  onTestFinished(() => vi.unstubAllEnvs())
  start(unknown)
  expect(warnings).toEqual([warning('SPILLWAY_NOT_SHARED', expect.stringContaining('"default"'))])
})
