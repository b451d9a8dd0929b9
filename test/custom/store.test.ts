import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter, customStore } from '@spillway/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { countAdmitted, epoch, hour } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { mapBackend } from './backends.mjs'

const quota = { name: 'api', algorithm: 'fixed-window', limit: 100, window: '1d' }
const patience = { timeout: 10_000, interval: 10 }
const never = () => new Promise(() => {})
const usedOf = async (limiter, key = 'key') => (await limiter.peek(key)).policies[0].used

function instance(functions, storeOptions = {}, policy = quota) {
  const store = customStore({ ...functions, timeout: '15s', ...storeOptions })
  onTestFinished(() => store.close())
  return createLimiter({ store, ...policy })
}

/** An instance whose functions can be replaced, and a witness whose functions always work. */
async function breakable(timeout = 200) {
  const { functions, rows } = mapBackend()
  const faults = {}
  const either =
    (name) =>
    (...values) =>
      (faults[name] ?? functions[name])(...values)
  const limiter = instance({ read: either('read'), swap: either('swap') }, { timeout })
  await limiter.consume('key', { cost: 10 })
  return { limiter, witness: instance(functions), functions, faults, rows, warnings: captureWarnings() }
}

describe('round trips', () => {
  test('simultaneous calls on a key share one swap, and the next call does not read', async () => {
    const { functions, calls } = mapBackend()
    const limiter = instance(functions)
    await Promise.all(Array.from({ length: 40 }, (_, index) => limiter.consume(`${index % 2}`)))
    expect(calls.splice(0)).toEqual(['read', 'read', 'swap', 'swap'])
    expect(await limiter.consume('0')).toMatchObject({ remaining: 79 })
    expect(calls).toEqual(['swap'])
  })

  test.each(['fixed-window', 'sliding-window', 'sliding-window-counter', 'concurrency'])(
    'denials under two limits in turn write once: %s',
    async (algorithm) => {
      const { functions, calls } = mapBackend()
      const policy = { name: 'api', algorithm, ...(algorithm !== 'concurrency' && { window: '1d' }) }
      const [large, small] = [10, 5].map((limit) => instance(functions, { clock: () => epoch }, { ...policy, limit }))
      onTestFinished((await large.consume('key', { cost: 10 })).release)
      calls.length = 0
      for (let turn = 0; turn < 5; turn++)
        for (const limiter of [small, large]) expect((await limiter.consume('key')).allowed).toBe(false)
      expect(calls.filter((call) => call === 'swap')).toHaveLength(1)
      expect(await usedOf(large)).toBe(10)
    },
  )

  test('no call is denied by a copy', async () => {
    const { functions } = mapBackend()
    const [one, other] = [instance(functions), instance(functions)]
    await one.consume('key', { cost: 100 })
    await other.reset('key')
    expect(await one.consume('key')).toMatchObject({ allowed: true, remaining: 99 })
  })

  test('instances that take turns stop writing from their copies', async () => {
    const { functions, calls } = mapBackend()
    const limiters = [instance(functions), instance(functions)]
    for (let call = 0; call < 8; call++) await limiters[call % 2].consume('key')
    expect(calls.slice(-8)).toEqual(Array(4).fill(['read', 'swap']).flat())
    expect(await usedOf(limiters[0])).toBe(8)
  })

  test('an instance that never pauses leaves a distant one its turn', async () => {
    const rows = new Map()
    const [near, far] = [2, 3].map((ms) =>
      instance(mapBackend(rows, () => sleep(ms)).functions, { timeout: '2s' }, { ...quota, limit: 1e9 }),
    )
    let running = true
    const hog = (async () => {
      while (running) await near.consume('key')
    })()
    await sleep(30)
    const decisions = [await far.consume('key'), await far.consume('key')]
    running = false
    await hog
    expect(decisions).toMatchObject([{ degraded: false }, { degraded: false }])
  })
})

describe('what is stored', () => {
  test('keys are short ASCII, and rows outlive their usage by about a minute', async () => {
    const { functions, rows } = mapBackend()
    const limiter = instance(functions, { timeout: '1s' }, { ...quota, name: ':'.repeat(60), window: '1h' })
    const keys = ['Key', 'key', 'ké\ud800\0', 'k'.repeat(128), `${'k'.repeat(127)}K`, 'k'.repeat(5000)]
    const before = Date.now()
    for (const key of keys) await limiter.consume(key)
    expect([...rows.keys()]).toEqual(keys.map(() => expect.stringMatching(/^[!-~]{1,255}$/)))
    for (const { expiresAt } of rows.values()) {
      expect(expiresAt).toBeGreaterThanOrEqual(before + hour + 60_000)
      expect(expiresAt).toBeLessThanOrEqual(Date.now() + hour + 62_000)
    }
  })

  test('format 1 is written and read', async () => {
    const { functions, rows } = mapBackend()
    rows.set('api:key', { text: `v1;7;${epoch};0a1b2c3d;[["fw86400000",5,${epoch},1000,100,100,-1000,98]]` })
    const limiter = instance(functions, { clock: () => epoch + 400 })
    expect(await limiter.consume('key')).toMatchObject({ remaining: 1, resetMs: 600 })
    const at = epoch + 400
    expect(rows.get('api:key').text.replace(/;\w{8};/, ';id;')).toBe(
      `v1;8;${at};id;[["fw86400000",5,${at},600,100,100,-600,99]]`,
    )
  })

  test.each([
    ['something else', /damaged/],
    ['v1;7;0;;[["fw8', /damaged/],
    ['v2;new', /upgrade/],
  ])('the text %j is left as it is, and troubles its key alone', async (text, cause) => {
    const { limiter, rows, warnings } = await breakable(5000)
    rows.set('api:bad', { text })
    expect(await limiter.peek('bad')).toMatchObject({ degraded: true })
    expect(await limiter.consume('key')).toMatchObject({ degraded: false })
    expect(rows.get('api:bad').text).toBe(text)
    expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_CALL_FAILED', message: expect.stringMatching(cause) }])
  })
})

describe.each(['token-bucket', 'fixed-window', 'sliding-window'])('clocks that differ, under a %s', (algorithm) => {
  function skewed(skewMs) {
    const { functions } = mapBackend()
    const time = { now: epoch }
    const policy = { name: 'api', algorithm, limit: 10, window: '10s' }
    return { time, limiters: [0, skewMs].map((ms) => instance(functions, { clock: () => time.now + ms }, policy)) }
  }

  test.each([5000, 60_000])('%i ms gain their worth once at most', async (skewMs) => {
    const { time, limiters } = skewed(skewMs)
    let admitted = 0
    for (let call = 0; call < 400; call++, time.now += 100) admitted += await countAdmitted(limiters[call % 2], 1)
    expect(admitted).toBeGreaterThanOrEqual(40)
    expect(admitted).toBeLessThanOrEqual(60)
  })

  test('one that was an hour ahead locks nobody out', async () => {
    const { time, limiters } = skewed(hour)
    expect([await countAdmitted(limiters[1], 12), await countAdmitted(limiters[0], 12)]).toEqual([10, 0])
    time.now += 10_000
    expect(await countAdmitted(limiters[0], 12)).toBe(10)
  })
})

describe('a function that fails', () => {
  const throwing = () => {
    throw new Error('no route to the database')
  }

  test.each([
    ['read', throwing, /"read" threw: no route/],
    ['swap', throwing, /"swap" threw: no route/],
    ['swap', () => Promise.reject('busy'), /"swap" threw: 'busy'/],
    ['read', never, /"read" did not answer within 200 ms/],
    ['swap', never, /"swap" did not answer within 200 ms/],
    ['read', async () => Buffer.from('text'), /"read" must return a string or undefined/],
    ['swap', async () => 0, /"swap" must return true or false, but returned 0/],
    ['swap', async () => false, /"swap" returned false/],
  ])('%s %#: the outage names the cause, and nothing is lost', async (name, fault, cause) => {
    const { limiter, witness, faults, warnings } = await breakable()
    const reservation = await limiter.consume('key', { cost: 5 })
    faults[name] = fault
    expect(await limiter.consume('new')).toMatchObject({ allowed: true, degraded: true })
    await vi.waitFor(() => expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }]), patience)
    expect(warnings[0].message).toMatch(cause)
    await reservation.settle(20)
    expect(await countAdmitted(limiter, 100)).toBe(70)
    faults[name] = undefined
    await expect.poll(() => Promise.all([usedOf(witness), usedOf(witness, 'new')]), patience).toEqual([100, 1])
  })

  test('a swap that is made after it was given up is refunded', async () => {
    const { limiter, witness, functions, faults } = await breakable()
    const held = []
    faults.swap = (...values) => new Promise((resolve) => held.push(() => resolve(functions.swap(...values))))
    await limiter.consume('key')
    await sleep(600)
    held[0]()
    await expect.poll(() => usedOf(witness), patience).toBe(11)
    faults.swap = undefined
    await expect.poll(() => limiter.peek('key'), patience).toMatchObject({ degraded: false, remaining: 89 })
  })

  test.each([throwing, never])("for one key is that key's trouble alone: %#", async (fault) => {
    const { limiter, witness, functions, faults, warnings } = await breakable(1000)
    faults.swap = (key, ...rest) => (key === 'api:bad' ? fault() : functions.swap(key, ...rest))
    expect(await limiter.consume('bad')).toMatchObject({ degraded: true })
    expect(await limiter.consume('key')).toMatchObject({ degraded: false })
    await vi.waitFor(() => expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_CALL_FAILED' }]), patience)
    expect(warnings[0].message).toContain('"api:bad"')
    faults.swap = undefined
    await expect.poll(() => usedOf(witness, 'bad'), patience).toBe(1)
  })
})

test('mistakes are refused at start-up, and nothing is called then', () => {
  const { functions, calls } = mapBackend()
  expect(() => customStore({ read: functions.read })).toThrow(/"swap"/)
  expect(() => customStore({ ...functions, timeOut: 5 })).toThrow(/timeout/)
  expect(() => createLimiter({ ...quota, store: customStore(functions), admin: true })).toThrow(/"admin"/)
  expect(() => customStore(Promise.resolve(functions))).toThrow(/await/)
  expect(calls).toEqual([])
})

test('an instance of a class is a backend too', async () => {
  class Backend {
    inner = mapBackend().functions
    read(key) {
      return this.inner.read(key)
    }
    swap(...values) {
      return this.inner.swap(...values)
    }
  }
  const limiter = createLimiter({ ...quota, store: customStore(new Backend()) })
  expect(await limiter.consume('key')).toMatchObject({ remaining: 99, degraded: false })
})
