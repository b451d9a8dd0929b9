import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { readLogs } from '../../packages/cli/dist/logs/read-logs.js'
import { ALB, CLOUDFRONT, combined, keysOf, read, T } from './logs-files.js'

const fixture = (name) => fileURLToPath(new URL(`fixtures/logs/${name}`, import.meta.url))
const text = (name) => readFileSync(fixture(name), 'utf8')
const SENT = Date.parse('2026-12-26T06:28:36.101Z')
const json = (...records) => records.map((record) => JSON.stringify(record)).join('\n')

describe('logs of real servers', () => {
  const exact = [
    ['nginx-json.log', 0],
    ['caddy.jsonl', 0],
    ['traefik.jsonl', 0],
    ['pino-http.jsonl', 0],
    ['fastify.jsonl', 0],
    ['haproxy-tokyo.log', 9 * 3_600_000],
  ]
  test.each(exact)('%s gives the time at which each request was sent', async (name, zone) => {
    const log = await readLogs([fixture(name)], {})
    expect([...log.times].map((time) => Math.floor((time - zone - SENT) / 50) * 50)).toEqual([0, 1000, 4000])
    expect(log).toMatchObject({ keys: ['ip:127.0.0.1'], wholeSeconds: false, skipped: +(name === 'fastify.jsonl') })
  })

  const whole = [
    ['apache-combined-D.log', [-1, 0, 3]],
    ['traefik.log', [-1, 0, 3]],
    ['nginx-combined.log', [0, 2, 3]],
    ['morgan-combined.log', [0, 2, 3]],
    ['morgan-common.log', [0, 2, 3]],
  ]
  test.each(whole)('%s gives its whole seconds in order', async (name, seconds) => {
    const log = await readLogs([fixture(name)], {})
    expect([...log.times].map((time) => (time - T) / 1000)).toEqual(seconds)
    expect(log).toMatchObject({ keys: ['ip:127.0.0.1'], wholeSeconds: true, skipped: 0 })
  })

  test.each([...exact, ...whole])('%s has paths and methods, under any prefix', async (name) => {
    const options = { path: '/slow', method: 'get' }
    const { times } = await readLogs([fixture(name)], options)
    expect(times).toHaveLength(1)
    for (const prefix of ['web-1  | ', 'Dec 26 06:28:37 host app[12]: ', '<14>1 2026-12-26T06:28:37Z h a - - - ']) {
      const log = await read(text(name).replace(/^(?=.)/gm, prefix), options)
      expect(log).toMatchObject({ times, keys: ['ip:127.0.0.1'] })
    }
  })

  test.each(['nginx-json.log', 'caddy.jsonl', 'pino-http.jsonl'])('%s has X-Forwarded-For', async (name) => {
    expect((await readLogs([fixture(name)], { key: 'forwarded' })).keys).toEqual(['ip:198.51.100.2'])
  })

  test.each(['dev', 'short', 'tiny'])("morgan's %s format is refused for having no time", async (name) => {
    await expect(readLogs([fixture(`morgan-${name}.log`)], {})).rejects.toThrow(/Line 1 has no time.*'combined'/)
  })
})

test.each([
  ['ALB', ALB],
  ['ALB without a creation time', ALB.replace(/ arn:.*/, '').replace('0.001 2.000 0.000', '-1 2.000 0.250')],
  [
    'Classic ELB',
    ALB.replace('h2 ', '')
      .replace('39.500', '37.250')
      .replace(/ arn:.*/, ''),
  ],
  ['CloudFront', CLOUDFRONT],
  ['IIS', '#Fields: date time s-ip c-ip cs-uri-stem time-taken\n2026-12-26 06:28:39 10.0.0.1 192.0.2.1 /api 1750'],
  ['IIS 4', '#Date: 2026-12-26 00:00:00\n#Fields: time c-ip cs-uri-stem time-taken\n06:28:39 192.0.2.1 /api 1750'],
  ['Cloudflare', json({ ClientIP: '192.0.2.1', ClientRequestURI: '/api', EdgeStartTimestamp: (T + 250) * 1e6 })],
  ['nginx with $msec', combined('192.0.2.1', 'GET /api HTTP/1.1', ' 1798266519.250 2.000')],
  ['morgan with :date[iso]', '192.0.2.1 - - [2026-12-26T06:28:37.300Z] "GET /api HTTP/1.1" 200 2 49.500'],
  ['another zone', '192.0.2.1 - - [26/Dec/2026:09:58:37.250 +0330] "GET /api HTTP/1.1" 200 -'],
  ['CSV', 'time,ip,path,duration_ms\n2026-12-26T06:28:39Z,192.0.2.1,/api,1750'],
  ['TSV with a start', 'start\tip\tpath\tduration_ms\n1798266517.25\t192.0.2.1\t/api\t1750'],
])('%s gives the start, the client and the path', async (_, content) => {
  const log = await read(content, { path: '/api' })
  expect([[...log.times], log.keys, log.skipped]).toEqual([[T + 250], ['ip:192.0.2.1'], 0])
})

test('each #Fields line holds until the next', async () => {
  const log = await read(
    '#Fields: date time c-ip s-ip\n2026-12-26 06:28:37 192.0.2.1 10.0.0.1\n#Fields: date time s-ip c-ip\n2026-12-26 06:28:37 10.0.0.1 192.0.2.2\n2026-12-26 06:28',
  )
  expect(log).toMatchObject({ keys: ['ip:192.0.2.1', 'ip:192.0.2.2'], skipped: 1 })
})

describe('combined logs', () => {
  test.each([
    ['example.com:443 192.0.2.1', 'ip:192.0.2.1'],
    ['10.0.0.2, 10.0.0.1, 192.0.2.1', 'ip:192.0.2.1'],
    ['"10.0.0.2, 10.0.0.1" 192.0.2.1', 'ip:192.0.2.1'],
    ['192.0.2.1:5000', 'ip:192.0.2.1'],
    ['2001:DB8:0:ff::2', 'ip:2001:db8::/56'],
    ['Crawl-1.example.com', 'Crawl-1.example.com'],
  ])('the client %s is %s', async (client, key) => {
    expect((await read(combined(client))).keys).toEqual([key])
  })

  test('a request without its key counts by its address', async () => {
    const users = combined().replace('- -', '- Ann Lee') + combined()
    expect(keysOf(await read(users, { key: 'user' }))).toEqual(['Ann Lee', 'ip:192.0.2.1'])
    const proxied = combined('10.0.0.1', 'GET /', ' "forged, 192.0.2.9"') + combined('10.0.0.1', 'GET /', ' "-"')
    expect(keysOf(await read(proxied, { key: 'forwarded' }))).toEqual(['ip:192.0.2.9', 'ip:10.0.0.1'])
  })

  test('a line cut in its agent counts, and one with no request does not', async () => {
    const log = await read(`${combined().slice(0, -6)}\n${combined('::1', '')}\n${combined('::1', '-')}`)
    expect(log.times).toHaveLength(1)
    expect(log.skippedLines.map(({ number }) => number)).toEqual([2, 4])
  })
})

describe('JSON lines', () => {
  const req = { id: 1, method: 'GET', url: '/', remoteAddress: '192.0.2.1', headers: { 'x-api-key': 'k' } }

  test("a logger's other messages add no request", async () => {
    const log = await read(
      json(
        { level: 'info', ts: T / 1000, logger: 'admin', address: 'localhost:2019' },
        { level: 30, time: T, req, msg: 'looking up the user' },
        { level: 50, time: T, req, res: {}, err: {}, reqId: 'req-1', msg: 'failed' },
        { level: 'error', ts: T / 1000, logger: 'http.log.error', request: { remote_ip: '::1', uri: '/' } },
        { level: 30, time: T, req, res: {}, err: {}, responseTime: 1, msg: 'request errored' },
        { level: 30, time: T, ip: '192.0.2.2', msg: 'signed in' },
      ),
    )
    expect(log).toMatchObject({ times: Float64Array.of(T - 1), skipped: 3 })
  })

  test('--key and --time name fields at any depth', async () => {
    const log = await read(json({ at: { ms: T }, time: T + 5, req, res: {} }), {
      key: 'req.headers.X-Api-Key',
      time: 'at.ms',
    })
    expect(log).toMatchObject({ times: Float64Array.of(T), keys: ['k'] })
  })
})

describe('CSV', () => {
  test.each([
    ['semicolons and a decimal comma', 'time;ip\n1798266517,000;192.0.2.1'],
    ['a byte-order mark and quotes', '\ufeff"Time","IP"\r\n"1798266517","192.0.2.1"\r\n'],
    ['a title and empty rows', 'Requests, by time\n,\n\ntime,ip\n\n,\n1798266517,192.0.2.1\n,\n'],
    ['spaces', ' Time , Client IP \n 1798266517 , 192.0.2.1 '],
    ['a column with no name', '\ttime\tip\n0\t1798266517\t192.0.2.1'],
    ['a date column', 'Date,Time,IP\n26.12.2026,6:28:37,192.0.2.1'],
    ['a repeated header', 'time,ip\n1798266517,192.0.2.1\ntime,ip\n'],
    ['a last row cut inside quotes', 'time,ip\n1798266517,192.0.2.1\n1798266517,"192.0'],
    ['UTF-16', Buffer.from('\ufefftime\tip\r\n1798266517\t192.0.2.1\r\n', 'utf16le')],
  ])('reads %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ times: Float64Array.of(T), keys: ['ip:192.0.2.1'] })
  })

  test.each([
    '2026-12-26 06:28:37',
    '2026-12-26t07:28:37+01',
    '2026/12/26 06:28:37 UTC',
    '12/26/2026 6:28:37 AM',
    '26/12/26 06:28:37',
    '12/25/2026 10:28:37 PM -08:00',
    'Sat, 26 Dec 2026 06:28:37 GMT',
    'December 26, 2026 06:28:37',
    'Sat Dec 26 2026 07:28:37 GMT+0100 (Central European Standard Time)',
    '20261226T062837Z',
    '1798266517000',
    '1,798,266,517,000',
    '1798266517000000',
  ])('reads the time %s', async (time) => {
    expect([...(await read(`time,ip\n"${time}",::1`)).times]).toEqual([T])
  })

  test('an earlier date settles whether the day is first', async () => {
    const log = await read('time,ip\n31/01/2026 0:00:00,::1\n01/02/2026 0:00:00,::1')
    expect(log.times[1] - log.times[0]).toBe(86_400_000)
  })

  test('a skipped row has its line number, after a value with a line break', async () => {
    const log = await read('time,ip,note\n1798266517,::1,"a\nb"\n\n2026-02-30 0:00:00,::1,c\n1798266517,::1,d,e')
    expect(log.skippedLines.map(({ number }) => number)).toEqual([5, 6])
  })

  test.each([
    ['time,ip\n\n01/02/2026 06:28:37,::1', /line 3: the date "01\/02\/2026" is ambiguous.*Write times as/],
    ['time,ip\n1.79827E+12,::1', /line 2: .*rounded/],
    ['time,ip\n1798266517,::1\n1798266517,"::1\n1798266517,::1\n', /line 3: a quote/],
    ['time,ip,a\n1798266517,::1,"cut\n1798266517,::1,"b"\n1798266517,::1,"c"\n', /line 2: a quote/],
    ['when,ip\n1798266517,::1', /no column for the time.*--time/],
    ['time,tenant\n1798266517,a', /no column for the client.*--key/],
    ['time,ip\n2026-12-26,::1', /Line 2 is "2026-12-26,::1".*\nLooked for/],
  ])('refuses %j', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message)
  })
})
