import { setTimeout as sleep } from 'node:timers/promises'
import { checkStore } from '@spillway/core/testing'
import { describe, expect, test, vi } from 'vitest'

const same = (value) => value

/** A sound backend on a Map, but for the flaws that it is given. */
function mapBackend({ keyOf = same, stored = same, compared = same, insertGap, updateGap, expiryOf = same } = {}) {
  const rows = new Map()
  const read = (key) => {
    const row = rows.get(keyOf(key))
    return row?.expiresAt > Date.now() ? row.text : undefined
  }
  return {
    read,
    async swap(key, expected, next, expiresAt) {
      const found = read(key)
      if ((found && compared(found)) !== (expected && compared(expected))) return false
      const gap = expected === undefined ? insertGap : updateGap
      if (gap) await gap()
      rows.set(keyOf(key), { text: stored(next), expiresAt: expiryOf(expiresAt, rows.get(keyOf(key))) })
      return true
    },
  }
}

/** A sound backend, with functions that `change` builds on it in place of its own. */
function changed(change) {
  const sound = mapBackend()
  return { ...sound, ...change(sound) }
}

const swapping = (swap) => changed((sound) => ({ swap: (...args) => swap(sound, ...args) }))
const failureOf = (backend) => checkStore(() => backend).then(() => expect.unreachable('it passed'), same)
const faultsOf = async (backend) => (await failureOf(backend)).message.split('\n').slice(1)
const lower = (text) => text.toLowerCase()

function refuse(message) {
  throw new Error(message)
}

describe.concurrent('a sound backend passes', () => {
  test('and is made once, gets a few hundred calls, and has only fresh rows that expire soon', async () => {
    const sound = mapBackend()
    const backend = { read: vi.fn(sound.read), swap: vi.fn(sound.swap) }
    const make = vi.fn(async () => backend)
    await expect(checkStore(make)).resolves.toBeUndefined()
    expect(make).toHaveBeenCalledOnce()
    expect(backend.read.mock.calls.length + backend.swap.mock.calls.length).toBeLessThan(300)
    for (const [key, expected = '', next, expiresAt] of backend.swap.mock.calls) {
      expect(key).toMatch(/^[!-~]{1,255}$/)
      expect(expected.length + next.length).toBeLessThan(400_000)
      expect(expiresAt).toBeLessThanOrEqual(Date.now() + 120_000)
    }
    await checkStore(make)
  })

  test('with methods that are synchronous, use `this` and give null', () =>
    checkStore(() => ({
      rows: new Map(),
      read(key) {
        return this.rows.get(key) ?? null
      },
      swap(key, expected, next) {
        return this.rows.get(key) === expected && Boolean(this.rows.set(key, next))
      },
    })))

  test('with calls that overtake each other', () => {
    let calls = 0
    return checkStore(() => swapping((sound, ...args) => sleep((calls++ * 7) % 5).then(() => sound.swap(...args))))
  })

  test('if it aborts every side of a conflict', () => {
    const underWay = new Map()
    return checkStore(() =>
      swapping(async (sound, key, ...rest) => {
        const rivals = underWay.get(key) ?? []
        underWay.set(key, rivals)
        rivals.push(rest)
        await null
        underWay.delete(key)
        return rivals.length === 1 && sound.swap(key, ...rest)
      }),
    )
  })

  test('if it refuses a life of under a second', () =>
    checkStore(() => mapBackend({ expiryOf: (at) => (at - Date.now() < 1000 ? refuse('invalid expire time') : at) })))
})

test('fake timers do not stop it', async ({ onTestFinished }) => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  await checkStore(mapBackend)
})

test.concurrent.each([
  ['a gap of a microtask', mapBackend({ updateGap: () => null }), /"swap" is not atomic \(8 of 8/],
  ['a gap of a timer', mapBackend({ updateGap: () => sleep(1) }), /"swap" is not atomic/],
  ['a first insert that several win', mapBackend({ insertGap: () => null }), /first insert.*8 of 8/],
  [
    'a first insert whose loser throws',
    swapping(async (sound, ...args) => (await sound.swap(...args)) || (args[1] ? false : refuse('duplicate key'))),
    /first insert.*"swap" threw: duplicate key/,
  ],
  [
    'a first insert that overwrites',
    swapping((sound, key, expected, ...rest) => sound.swap(key, expected ?? sound.read(key), ...rest)),
    /first insert/,
  ],
  ['keys without case', mapBackend({ keyOf: lower }), /case is ignored in keys/],
  ['text compared without case', mapBackend({ compared: lower }), /case is ignored in the text/],
  ['text cut at 64 kB', mapBackend({ stored: (text) => text.slice(0, 65_535) }), /Long text.*65535 characters/],
  ['text compared by its start', mapBackend({ compared: (text) => text.slice(0, 1024) }), /Long text/],
  ['keys cut by one character', mapBackend({ keyOf: (key) => key.slice(0, 254) }), /Long keys/],
  ['long keys refused', mapBackend({ keyOf: (key) => (key[191] ? refuse('too long') : key) }), /Long keys.*too long/],
  ...[...'#%:@/.-_'].map((mark) => [
    `keys without ${mark}`,
    mapBackend({ keyOf: (key) => key.replaceAll(mark, '') }),
    /Keys with the characters/,
  ]),
  ['keys that are decoded', mapBackend({ keyOf: (key) => key.replace('%3A', ':') }), /Keys with the characters/],
  ...[...`"'\\`].map((mark) => [
    `text without ${mark}`,
    mapBackend({ stored: (text) => text.replaceAll(mark, '') }),
    /quotes and backslashes/,
  ]),
  [
    'an upsert',
    swapping((sound, key, expected, ...rest) => sound.swap(key, sound.read(key) && expected, ...rest)),
    /missing row when a text is expected/,
  ],
  ['a swap that gives a count', swapping(async (sound, ...args) => +(await sound.swap(...args))), /returned 1\./],
  [
    'a swap that gives nothing when it loses',
    swapping(async (sound, ...args) => (await sound.swap(...args)) || undefined),
    /"swap" returned undefined/,
  ],
  ['a read that gives bytes', mapBackend({ stored: Buffer.from }), /"read" returned .* as a string/],
  ['a missing row read as empty', changed(({ read }) => ({ read: (key) => read(key) ?? '' })), /in place of nothing/],
  ['a swap that stores nothing', swapping(() => true), /not stored and read back/],
  ['a swap that always loses', swapping(() => false), /false for a key that had no row/],
  ['an expiry in the wrong unit', mapBackend({ expiryOf: (at) => at / 1000 }), /milliseconds since 1970/],
  ['a swap that hangs', swapping(() => new Promise(() => {})), /"swap" did not answer within 4 seconds/],
])('%s is the one fault found', async (_, backend, fault) => {
  expect(await faultsOf(backend)).toEqual([expect.stringMatching(fault)])
})

// The backend's clock is moved by hand, so that a starved machine cannot make rows vanish in another trial.
test.for([
  ['a life of its own', () => Date.now() + 300, /Rows vanish.*two minutes to live/],
  ['an expiry that is never renewed', (at, row) => row?.expiresAt ?? at, /Rows vanish.*first expiry/],
])('%s is found', async ([, expiryOf, fault], { onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  setImmediate(() => vi.setSystemTime(Date.now() + 550))
  expect(await faultsOf(mapBackend({ expiryOf }))).toEqual([expect.stringMatching(fault)])
})

describe.concurrent('the error', () => {
  test('does not blame letter case or length when "expected" is ignored', async () => {
    expect(await faultsOf(mapBackend({ compared: () => 'any' }))).toEqual([
      expect.stringContaining('"swap" ignores "expected"'),
      expect.stringContaining('"swap" is not atomic'),
    ])
  })

  test('lists every fault with its remedy', async () => {
    const error = await failureOf(mapBackend({ keyOf: (key) => lower(key).slice(0, 191), updateGap: () => null }))
    expect(error.code).toBe('SPILLWAY_INVALID_ARGUMENT')
    expect(error.message).toMatch(/3 faults:\n.*binary collation\.\n.*255 characters\.\n.*in one statement/)
  })

  test('has what the backend threw as its cause', async () => {
    const cause = new AggregateError([new Error('connection refused')])
    const error = await failureOf(changed(() => ({ read: () => Promise.reject(cause) })))
    expect(error.message).toContain('"read" threw: connection refused')
    expect(error.cause).toBe(cause)
  })

  test('is that of makeBackend, if it throws', () =>
    expect(checkStore(() => refuse('no table'))).rejects.toThrow(/^no table$/))

  test.each([mapBackend(), () => {}, () => ({ read() {} })])('says what to give in place of %o', (argument) =>
    expect(checkStore(argument)).rejects.toThrow('give a function that returns { read, swap }'),
  )
})
