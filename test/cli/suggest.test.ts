import { createLimiter, memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { needsByAlgorithm } from '../../packages/cli/dist/suggest/least-limit.js'
import { limitsFor } from '../../packages/cli/dist/suggest/limits.js'
import { checkLogLength } from '../../packages/cli/dist/suggest/log-length.js'
import { readShare } from '../../packages/cli/dist/suggest/share.js'
import { folderWith, logOf, START } from './command.ts'

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000]
const clientsOf = (count, timesOf, name = 'c') =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${name}${n}`, timesOf(n)]))
/** 100 clients, one each minute. The first sends one request, and the last 100 at once. */
const LOG = logOf(clientsOf(100, (n) => Array(n + 1).fill(n * MINUTE + 1)))
const app = () => folderWith({ 'a.log': LOG })

test('--json has one suggestion for each algorithm', async () => {
  // A bucket of 5 would reach 5.17 at the second burst. A new fixed window opens between the bursts.
  const input = logOf({ client: [1, 50_001, 50_001, 50_001, 60_001, 60_001, 60_001, 80_001] })
  const suggestion = (algorithm, limit) => {
    const at = (limit) => ({ policy: { algorithm, limit, window: '1m' }, denied: 0, clientsDenied: 0, top: [] })
    return { ...at(limit), sparesAll: limit, paste: { headroom: 2, ...at(2 * limit) } }
  }
  expect(await app().json('suggest -', input)).toEqual({
    requests: 8,
    skipped: 0,
    clients: 1,
    suggestions: [suggestion('token-bucket', 6), suggestion('sliding-window', 7), suggestion('fixed-window', 4)],
  })
})

test('people get a table and the lines to paste', async () => {
  const { stdout, stderr } = await app().run('suggest a.log --window 1h')
  expect(stderr).toBe('')
  expect(stdout).toMatch(/deny at most 1 client:\n.*\ntoken-bucket +99 +1 \(under 0.1%\) +1 \(1%\) +100\n/)
  expect(stdout).toMatch(/Most denied by token-bucket at 99:\n.*\nc99 +100 +1\n/)
  expect(stdout).toMatch(/headroom, at 2 times .*\n.*\ntoken-bucket +200 +0 +0 +100\n/)
  expect(stdout).toMatch(/rateLimit\(.*'sliding-window'.*limit: 200.*'1h'/)
})

describe('the line to paste', () => {
  const burst = (count, start) => Array.from({ length: count }, (_, n) => start + n)
  /** Three minutes in which half of the clients send one request, and a few players are busier than the rest. */
  const GAME = {
    ...clientsOf(500, (n) => [n * 360], 'visitor'),
    ...clientsOf(492, (n) => burst(2 + (n % 7), n * 360), 'player'),
    ...clientsOf(8, (n) => burst(12 + 3 * n, n * 360), 'keen'),
  }

  test('spares the players that the least limit denies', async () => {
    const { suggestions } = await app().json('suggest - --top all', logOf(GAME))
    for (const { policy, top, sparesAll, paste } of suggestions) {
      expect([policy.limit, sparesAll]).toEqual([8, 33])
      expect(top.map(({ key }) => key)).toEqual([7, 6, 5, 4, 3, 2, 1, 0].map((n) => `keen${n}`))
      expect(paste).toMatchObject({ policy: { limit: 66 }, denied: 0 })
    }
  })

  test('denies a client that is far busier than the rest, and names it', async () => {
    const input = logOf({ ...GAME, scraper: burst(500, 0) })
    const { stdout } = await app().run('suggest -', { input })
    expect(stdout).toMatch(/Most denied by sliding-window at 66:\n.*\nscraper +500 +434\n\n/)
    expect(stdout).toContain("rateLimit({ algorithm: 'sliding-window', limit: 66, window: '1m' })")
    const [, { paste }] = (await app().json('suggest - --deny-clients 0', input)).suggestions
    expect(paste).toMatchObject({ policy: { limit: 1000 }, denied: 0 })
  })

  test.each([1, 2])('is not pulled down by a crowd that sends %i each', (need) => {
    const needs = Uint32Array.from([...Array(10_000).fill(need), ...Array(50).fill(30)])
    expect(limitsFor(needs, readShare('1%'))).toEqual({ least: need, sparesAll: 30, toPaste: 60 })
  })

  test('leaves every client that it spares room to double, and denies no more than the least limit', () => {
    const need = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 5000 }))
    const property = fc.property(fc.array(need, { minLength: 1 }), fc.nat(99), (list, percent) => {
      const { least, toPaste } = limitsFor(Uint32Array.from(list).sort(), readShare(`${percent}%`))
      expect(toPaste).toBeGreaterThanOrEqual(2 * least)
      expect(list.filter((need) => need <= toPaste && 2 * need > toPaste)).toEqual([])
    })
    fc.assert(property, { seed: 3 })
  })
})

describe('a window', () => {
  const traffic = (start, length, step = 1000) => Array.from({ length: length / step }, (_, n) => start + n * step)
  const piece = (start) => traffic(start, 3 * MINUTE)
  const check = (times, window) => () => checkLogLength(Float64Array.from(times), window)

  test.each(['', ' --json'])('that is longer than the log is refused, with one that would do%s', async (json) => {
    const { refusal, run } = folderWith({ 'a.log': logOf({ client: piece(0) }) })
    expect(await refusal(`suggest a.log --window 1d${json}`)).toBe(
      'error: The log is too short for a window of 1d: it spans 3 minutes. ' +
        'Use --window 1m, or give a log with at least 1d of unbroken traffic.\n',
    )
    expect((await run('suggest a.log --window 1m')).code).toBe(0)
  })

  test.each([
    ['two pieces a week apart', [...piece(0), ...piece(7 * DAY)], DAY],
    ['two pieces a day apart, end to end', [...piece(0), ...piece(DAY - 3 * MINUTE)], DAY],
    ['two pieces that only add up to it', [...piece(0), ...piece(DAY)], 5 * MINUTE],
    ['a piece and a stray old line', [-400 * DAY, ...piece(0)], HOUR],
    ['a piece and many stray lines', [...traffic(-30 * DAY, 30 * DAY, 2 * DAY), ...piece(0)], DAY],
  ])('is refused for %s', (_, times, window) => {
    expect(check(times, window)).toThrow(/long silences .* Use --window 1m,/)
  })

  test('is refused for a log of one instant', () => {
    expect(check([5, 5], MINUTE)).toThrow('No usual window would do')
  })

  test.each([
    ['a day with a quiet night', [...traffic(MINUTE, 6 * HOUR, HOUR), ...traffic(6 * HOUR, 18 * HOUR, MINUTE)], DAY],
    ['a week of office hours', [0, 1, 2, 3, 4].flatMap((day) => traffic(day * DAY, 8 * HOUR, MINUTE)), DAY],
    ['a route that is seldom called', traffic(0, DAY, HOUR), MINUTE],
    ['a long piece and a stray old line', [-400 * DAY, ...traffic(0, HOUR)], HOUR],
  ])('is taken for %s', (_, times, window) => {
    expect(check(times, window)).not.toThrow()
  })
})

test.each([
  ['1%', 1],
  ['1 %', 1],
  ['0', 0],
  ['0.5%', 0],
  ['2,5%', 2],
  ['29%', 29],
])('--deny-clients %s allows %i of 100', async (share, clientsDenied) => {
  const { suggestions } = await app().json(['suggest', 'a.log', '--deny-clients', share])
  expect(suggestions).toMatchObject(Array(3).fill({ policy: { limit: 100 - clientsDenied }, clientsDenied }))
})

test.each([
  ['--deny-clients 1', 'a percentage, a fraction or a number of clients'],
  ['--deny-clients 0.01', 'a percentage, a fraction or a number of clients'],
  ['--deny-clients -1%', 'give a percentage'],
  ['--deny-clients 100%', 'less than 100%'],
  ['--window 60', "--window cannot be '60'"],
  ['--window day', "'1 day'"],
])('%s is refused', async (flags, cause) => {
  expect(await app().refusal(`suggest a.log ${flags}`)).toContain(cause)
})

test('the limit is the first that the real limiter finds, counting up from 0', () => {
  const request = fc.record({ client: fc.nat(3), gap: fc.constantFrom(0, 0, 0.5, 1, 2, 3, 5, 10, 20) })
  const traffic = fc.array(request, { minLength: 1, maxLength: 60, size: 'max' })
  const property = fc.property(traffic, fc.constantFrom(7, 10, 20, 60), fc.nat(3), (requests, window, choice) => {
    let time = START
    const keys = [...new Set(requests.map(({ client }) => String(client)))]
    const times = Float64Array.from(requests, ({ gap }) => (time += gap))
    const clients = Uint32Array.from(requests, ({ client }) => keys.indexOf(String(client)))
    const mostDenied = choice % keys.length

    function clientsDenied(policy) {
      const limiter = createLimiter({ ...policy, name: 'test', store: memoryStore({ clock: () => time }) })
      const denied = clients.filter((client, index) => {
        time = times[index]
        return !limiter.consumeSync(keys[client]).allowed
      })
      return new Set(denied).size
    }

    const expected = ['token-bucket', 'sliding-window', 'fixed-window'].map((algorithm) => {
      let limit = 0
      while (clientsDenied({ algorithm, limit, window }) > mostDenied) limit++
      return { algorithm, limit }
    })
    const found = needsByAlgorithm({ times, clients, keys }, window)
    expect(found.map(({ algorithm, needs }) => ({ algorithm, limit: needs.at(-1 - mostDenied) }))).toEqual(expected)
  })
  fc.assert(property, { seed: 14, numRuns: 300 })
})
