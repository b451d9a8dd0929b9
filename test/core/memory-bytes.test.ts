import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { captureWarnings, warning } from '../http/warnings.js'
import { inMatrix, matrixTest } from '../tiers.ts'
import { expectThrown } from './thrown.js'

const MIB = 2 ** 20
const timeout = 120_000
const log = { algorithm: 'sliding-window', limit: 1_000_000_000, window: '30d' }
const full = [warning('SPILLWAY_MEMORY_FULL', expect.stringContaining('"maxBytes"'))]

async function runInHeap(megabytes, input) {
  const program = fileURLToPath(new URL('programs/small-heap.mjs', import.meta.url))
  const flags = ['--expose-gc', `--max-old-space-size=${megabytes}`]
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, program, JSON.stringify(input)], {
    timeout,
  })
  return JSON.parse(stdout)
}

function setUp(options) {
  const time = { now: 0 }
  const store = memoryStore({ ...options, clock: () => time.now })
  return { time, warnings: captureWarnings(), limiter: (name, policy) => createLimiter({ name, store, ...policy }) }
}

describe('in a small heap', { timeout }, () => {
  test.each([
    ...inMatrix(
      ['short logs', { policy: log, keys: 400_000, calls: 1 }],
      ['logs of two entries', { policy: log, keys: 200_000, calls: 2 }],
      ['long logs', { policy: log, keys: 10_000, calls: 200 }],
      ['one log', { policy: log, keys: 1, calls: 3_000_000 }],
    ),
    ['buckets', { policy: { limit: 10, window: '30d' }, keys: 240_000, calls: 1 }],
  ])('maxBytes holds %s', async (_title, input) => {
    const { most, lastKeyKept, warnings } = await runInHeap(64, { ...input, maxBytes: 8 * MIB })
    expect(most).toBeLessThan(8 * MIB * 1.4)
    expect(most).toBeGreaterThan(2 * MIB)
    expect({ lastKeyKept, warnings }).toEqual({ lastKeyKept: true, warnings: ['SPILLWAY_MEMORY_FULL'] })
  })

  matrixTest('the default holds a million keys under a sliding window in 512 MB', async () => {
    const { most, warnings } = await runInHeap(512, { policy: log, keys: 1_000_000, calls: 2 })
    expect(most).toBeLessThan(256 * MIB * 1.25)
    expect(warnings).toEqual(['SPILLWAY_MEMORY_FULL'])
  })
})

describe('maxBytes', () => {
  test.each([0, 256, -1, 5000.5, '64mb', null, Number.NaN])('cannot be %j', (maxBytes) => {
    expectThrown(() => memoryStore({ maxBytes }), 'SPILLWAY_INVALID_OPTION', ['"maxBytes"'])
  })

  test('frees no denied client in a flood', () => {
    const { limiter, warnings } = setUp({ maxBytes: 500_000 })
    const api = limiter('api', { ...log, limit: 2 })
    const clients = Array.from({ length: 50 }, (_, index) => `client-${index}`)
    for (const client of clients) for (let call = 0; call < 3; call++) api.consumeSync(client)
    for (let index = 0; index < 20_000; index++) api.consumeSync(`one-off-${index}`)
    expect(clients.filter((client) => api.consumeSync(client).allowed)).toEqual([])
    expect(warnings).toEqual(full)
  })

  test('still limits a new client in a store full of denied ones', () => {
    const { limiter, time } = setUp({ maxBytes: 50_000 })
    const api = limiter('api', { policies: [{ ...log, limit: 5 }, { limit: 100 }] })
    for (let index = 0; index < 1000; index++) {
      const admitted = Array.from({ length: 7 }, () => {
        time.now++
        return api.consumeSync(`client-${index}`).allowed
      })
      expect(admitted.filter(Boolean)).toHaveLength(5)
    }
  })

  test('lets a growing log displace idle keys, but not a denied one', async () => {
    const { limiter, time, warnings } = setUp({ maxBytes: 50_000 })
    const logins = limiter('logins', { limit: 2, window: '30d' })
    for (const key of ['idle', 'denied', 'denied', 'denied']) logins.consumeSync(key)
    const api = limiter('api', log)
    for (; time.now < 10_000; time.now++) api.consumeSync('busy')
    expect((await logins.peek('idle')).remaining).toBe(2)
    expect(logins.consumeSync('denied').allowed).toBe(false)
    expect(warnings).toEqual(full)
  })

  test('counts holds until they are released', async () => {
    const { limiter, warnings } = setUp({ maxBytes: 50_000 })
    const jobs = limiter('jobs', { algorithm: 'concurrency', limit: 1000 })
    for (let index = 0; index < 1000; index++) await jobs.consumeSync('key').release()
    expect(warnings).toEqual([])
    const held = Array.from({ length: 1000 }, () => jobs.consumeSync('key'))
    expect(warnings).toEqual(full)
    await Promise.all(held.map((decision) => decision.release()))
  })

  test('counts blocks', async () => {
    const { limiter, warnings } = setUp({ maxBytes: 10_000 })
    const api = limiter('api', {})
    for (let index = 0; index < 1000; index++) await api.block(`key-${index}`, '1h')
    expect(warnings).toEqual(full)
  })

  test('takes back the room of expired and reset keys without a warning', async () => {
    const { limiter, time, warnings } = setUp({ maxBytes: 50_000 })
    const api = limiter('api', { ...log, window: '1s' })
    for (let index = 0; index < 5000; index++) {
      time.now += 1000
      api.consumeSync(`key-${index}`)
      if (index % 2 === 0) await api.reset(`key-${index}`)
    }
    expect(warnings).toEqual([])
  })
})
