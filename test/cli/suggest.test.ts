import { createLimiter, memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { leastLimits } from '../../packages/cli/dist/suggest/least-limit.js'
import { folderWith, logOf, START } from './command.ts'

/** 100 clients. The first sends one request, and the last 100 at once. */
const LOG = logOf(Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`c${n}`, Array(n + 1).fill(1)])))
const app = () => folderWith({ 'a.log': LOG })

test('--json has one suggestion for each algorithm', async () => {
  // A bucket of 5 would reach 5.17 at the second burst. A new fixed window opens between the bursts.
  const input = logOf({ client: [1, 50_001, 50_001, 50_001, 60_001, 60_001, 60_001, 80_001] })
  const suggestion = (algorithm, limit) => ({ policy: { algorithm, limit, window: '1m' }, denied: 0, clientsDenied: 0 })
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
  expect(stdout).toMatch(/deny at most 1 client:\n.*\ntoken-bucket +99 +1 \(under 0.1%\) +1 \(1%\)/)
  expect(stdout).toMatch(/rateLimit\(.*'sliding-window'.*limit: 99.*'1h'/)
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
    expect(leastLimits({ times, clients, keys }, window, mostDenied)).toEqual(expected)
  })
  fc.assert(property, { seed: 14, numRuns: 300 })
})
