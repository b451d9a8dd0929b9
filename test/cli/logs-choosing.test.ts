import { addressKey } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { keysOf, read, T } from './logs-files.js'
import { LINES, traffic, WRAPPERS } from './logs-shapes.js'

const requests = traffic(40)
const json = JSON.stringify
const linesOf = (write, some = requests) => some.map(write).join('\n')

async function expectTraffic(content, options = {}, expected = requests) {
  const log = await read(content, options)
  expect([...log.times]).toEqual(expected.map(({ time }) => time))
  expect(keysOf(log)).toEqual(expected.map(({ ip }) => addressKey(ip)))
  expect(log.keys).toHaveLength(new Set(keysOf(log)).size)
}

describe.each(Object.entries(LINES))('%s', (_, write) => {
  test.each(Object.entries(WRAPPERS))('gives the same requests in %s', (_, wrap) =>
    expectTraffic(wrap(requests.map(write)), { path: '/api' }),
  )
})

describe('a file with several kinds of line', () => {
  const behindProxy = (request) => LINES.combined({ ...request, ip: '10.1.0.1' })

  test('is read by most of it, not by its first request', async () => {
    const stray = LINES.combined({ ...requests[1], ip: '203.0.113.1', path: '/stray' })
    await expectTraffic(`${stray}\n${linesOf(({ time, ip }) => json({ time, ip, msg: 'hit' }))}`)
  })

  test('counts a request once where a proxy and its app both log it', async () => {
    await expectTraffic(linesOf((request) => `app[web.1]: ${behindProxy(request)}\n${LINES.Heroku(request)}`))
    await expectTraffic(linesOf((request) => `app-1 | ${behindProxy(request)}\nnginx-1 | ${LINES.combined(request)}`))
  })

  test("prefers the router's clients to the many private addresses that its app sees", async () => {
    const app = (request) => LINES.combined({ ...request, ip: `10.1.0.${request.index}` })
    await expectTraffic(linesOf((request) => `app[web.1]: ${app(request)}\n${LINES.Heroku(request)}`))
  })

  test('adds up servers that get the same paths at the same times from other clients', async () => {
    const line = (name, ip, request) => `${name}-1 | ${LINES.combined({ ...request, ip: `${ip}.${request.index}` })}`
    const log = await read(linesOf((each) => `${line('blue', '192.0.2', each)}\n${line('green', '203.0.113', each)}`))
    expect(log.times).toHaveLength(80)
  })

  test('counts a request that was given up and sent again', async () => {
    const givenUp = LINES.combined(requests[0]).replace('200 2', '- -')
    expect((await read(`${givenUp}\n${linesOf(LINES.combined)}`)).times).toHaveLength(41)
  })

  test('takes no list inside a log line for the records', async () => {
    await expectTraffic(linesOf(({ time, ip }) => json({ data: [{ id: 1 }], ip, time })))
  })

  test('adds up services that log different requests in one format', async () => {
    await expectTraffic(linesOf((request, index) => `${index % 2 ? 'shop' : 'blog'}-1 | ${LINES.combined(request)}`))
  })

  test('follows a change of format', async () => {
    await expectTraffic(linesOf((request, index) => (index < 30 ? LINES.combined : LINES['express-winston'])(request)))
  })

  test.each([
    [
      'two formats take turns',
      (request, index) => (index % 2 ? LINES.Envoy : LINES.combined)(request),
      /20 lines like line 1: "192.0.2.1 .*\n {2}20 lines like line 2: "\[2026/,
    ],
    [
      'the access lines have no client, and a few messages have one',
      ({ iso, ip, path }, index) =>
        json({
          timestamp: iso,
          level: 'info',
          ...(index % 4 ? { message: `GET ${path} 200 3 ms` } : { message: 'Signed in', ip }),
        }),
      /10 lines like line 1: .*Signed in.*\n {2}30 lines like line 2: .*GET.*\n.*lacks a client/,
    ],
    [
      'only some requests have a fuller line',
      ({ iso, ip, path }, index) =>
        `${iso} ${ip} GET ${path} 200\n${index % 4 ? '' : json({ time: iso, msg: 'audit', ip, path, status: 200 })}`,
      /10 lines like line 2: .*audit.*\n {2}40 lines like line 1/,
    ],
    [
      "only the app's own calls have an address",
      ({ iso, path }, index) => `${iso} HTTP GET ${path}\n${index % 4 ? '' : `${iso} GET /rates at 10.0.0.9 gave 200`}`,
      /10 lines like line 2: .*rates.*\n {2}40 lines like line 1.*\n.*lacks a client/,
    ],
    [
      'the lines have a clock but no date',
      ({ iso, ip, path }) => `[${iso.slice(11, 23)}] INFO (7): done ${json({ req: { url: path, ip } })}`,
      /Line 1 has a clock but no date/,
    ],
  ])('stops and says what it saw where %s', async (_, write, message) => {
    await expect(read(linesOf(write))).rejects.toThrow(message)
  })
})

describe('a request id', () => {
  test('counts again after a restart, and in another process', async () => {
    const fastify = ([pid, time]) =>
      [
        json({
          level: 30,
          time,
          pid,
          reqId: 'req-1',
          req: { url: '/', remoteAddress: '::1' },
          msg: 'incoming request',
        }),
        json({
          level: 30,
          time: time + 1,
          pid,
          reqId: 'req-1',
          res: { statusCode: 200 },
          responseTime: 1,
          msg: 'done',
        }),
      ].join('\n')
    const log = await read(
      [
        [1, T],
        [2, T],
        [1, T + 5000],
      ]
        .map(fastify)
        .join('\n'),
    )
    expect(log).toMatchObject({ times: Float64Array.of(T, T, T + 5000), skipped: 0 })
  })

  test('joins the user on its last line to its start, and counts a request that never ended', async () => {
    const start = (requestId) => json({ time: T, msg: 'in', requestId, url: '/', ip: '192.0.2.1' })
    const end = json({ time: T + 50, msg: 'out', requestId: 'a', userId: 'ann', status: 200 })
    const log = await read([start('a'), start('b'), end].join('\n'), { key: 'user' })
    expect(log).toMatchObject({ times: Float64Array.of(T, T), keys: ['ann', 'ip:192.0.2.1'] })
  })

  test('counts once in a log longer than the ids that are kept', async () => {
    const line = (index, more) => json({ time: T + index, requestId: `r${index}`, url: '/', ip: '::1', ...more })
    const lines = Array.from({ length: 45_000 }, (_, index) => [
      line(index, { msg: 'in' }),
      line(Math.max(0, index - 100), { msg: 'out', status: 200 }),
    ])
    expect((await read(lines.flat().join('\n'))).times).toHaveLength(45_000)
  })
})

test('a JSON array that was cut gives its whole records, and a skipped line', async () => {
  const log = await read(json(requests.map(({ time, ip }) => ({ time, ip }))).slice(0, -9))
  expect([log.times.length, log.skipped]).toEqual([39, 1])
})
