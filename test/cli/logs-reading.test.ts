import { execFileSync, spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { addressKey } from '@spillway/core'
import { expect, test } from 'vitest'
import { Clients } from '../../packages/cli/dist/logs/clients.js'
import { LogBuilder } from '../../packages/cli/dist/logs/log-builder.js'
import { readLogs } from '../../packages/cli/dist/logs/read-logs.js'
import { sampleSize } from '../tiers.ts'
import { combined, folder, keysOf, read, saved, T } from './logs-files.js'

const main = fileURLToPath(new URL('../../packages/cli/dist/main.js', import.meta.url))

test('files of different formats merge by time, and lines with one time keep their order', async () => {
  const files = [saved(combined('b') + combined('a')), saved(''), saved(gzipSync(`time,ip\n${T},c\n${T - 1},first\n`))]
  let progress: unknown
  const log = await readLogs(files, { onProgress: (...bytes) => (progress = bytes) })
  expect(keysOf(log)).toEqual(['first', 'b', 'a', 'c'])
  const size = files.reduce((sum, file) => sum + statSync(file).size, 0)
  expect(progress).toEqual([size, size])
})

test('- is standard input, which may be gzipped', () => {
  const output = execFileSync(process.execPath, [main, 'replay', '-', '--limit', '1', '--window', '1m', '--json'], {
    input: gzipSync(combined().repeat(3)),
  })
  expect(JSON.parse(String(output))).toMatchObject({ requests: 3, results: [{ denied: 2 }] })
})

test.each(['\n', '\r\n', '\r'])('lines that end in %j keep their numbers across chunks', async (end) => {
  for (const body of [combined('é').repeat(3000), `time,ip\n${`${T},é\n`.repeat(20_000)}`]) {
    const log = await read(`${body}${'junk\n'.repeat(7)}`.replaceAll('\n', end))
    expect(log).toMatchObject({ keys: ['é'], skipped: 7 })
    expect(log.skippedLines).toHaveLength(5)
    expect(log.skippedLines[0]).toMatchObject({ number: body.split('\n').length, text: 'junk' })
  }
})

test.each(['/api', 'api', '/api/'])(
  '--path %s takes whole segments, and what it leaves out is not skipped',
  async (path) => {
    const targets = ['/api', '/api/a', '/api?a', 'http://example.com/api/a', '/apiary', '/v1/api', '/?/api']
    const log = await read(targets.map((target, index) => combined(`c${index}`, `GET ${target}`)).join(''), { path })
    expect(log).toMatchObject({ keys: ['c0', 'c1', 'c2', 'c3'], skipped: 0 })
  },
)

test('a request whose method is missing or garbled is skipped by --method, not left out in silence', async () => {
  const log = await read(`time,ip,method\n${T},a,ＧＥＴ\n${T},b,GET.\n${T},c,\n${T},d,POST`, { method: 'GET' })
  expect(log).toMatchObject({ keys: ['a'], skipped: 2 })
})

test('colour codes and padding around an address do not make another client', async () => {
  const log = await read(combined() + combined('\x1b[32m192.0.2.1\x1b[0m') + combined('192.0.2.1\0'))
  expect(log.keys).toEqual(['ip:192.0.2.1'])
})

test.each([
  [['/health'], ['192.0.2.1', '192.0.2.2', '10.1.2.3', '::1']],
  [
    ['health/', ' / '],
    ['192.0.2.2', '10.1.2.3', '::1'],
  ],
  [
    ['/health/*, 10.0.0.0/8', 'ip:192.0.2.1'],
    ['192.0.2.2', '::1'],
  ],
  [['/health;::1;::ffff:192.0.2.2'], ['192.0.2.1', '10.1.2.3']],
])('--exclude %j leaves out paths and addresses', async (exclude, clients) => {
  const lines = {
    '192.0.2.9': '/health/db?a',
    '192.0.2.1': '/',
    '192.0.2.2': '/healthy',
    '10.1.2.3': '/a',
    '::1': '/a',
  }
  const content = Object.entries(lines).map(([client, path]) => combined(client, `GET ${path}`))
  const log = await read(content.join(''), { exclude: [...exclude, '/typo'] })
  expect(log).toMatchObject({
    keys: clients.map((client) => addressKey(client)),
    skipped: 0,
    unusedExclusions: ['/typo'],
  })
})

test("--exclude judges the client's address, not its proxy's", async () => {
  const content = combined('10.0.0.1', 'GET /', ' "192.0.2.1"') + combined('10.0.0.1', 'GET /', ' "-"')
  expect((await read(content, { key: 'forwarded', exclude: ['10.0.0.0/8'] })).keys).toEqual(['ip:192.0.2.1'])
})

test.each([
  'forged, 192.0.2.1, 10.0.0.2',
  'forged,+192.0.2.1:5000,+10.0.0.2',
  'forged,%20192.0.2.1,%2010.0.0.2',
  'forged%2C%20192.0.2.1%2C%2010.0.0.2',
  'for=forged, for=192.0.2.1;proto=https, for=10.0.0.2',
  '192.0.2.1',
])('--hops 2 finds the client in %s', async (list) => {
  const content = `#Fields: date time c-ip x-forwarded-for\n2026-12-26\t06:28:37\t10.0.0.1\t${list}`
  expect((await read(content, { hops: 2 })).keys).toEqual(['ip:192.0.2.1'])
})

test('--key groups addresses, and leaves other text as it is', async () => {
  const peers = ['192.0.2.1:1', '192.0.2.1:2', '[2001:db8::1]:3', 'acme:192.0.2.1', '12:30', '1.5']
  const log = await read(peers.map((peer) => JSON.stringify({ time: T, a: { peer } })).join('\n'), { key: 'peer' })
  expect(log.keys).toEqual(['ip:192.0.2.1', 'ip:2001:db8::/56', ...peers.slice(3)])
})

test('more keys than the heap can hold are refused', () => {
  const rows = Array.from({ length: sampleSize(1_000_000) }, (_, index) => `${T},${String(index).padEnd(247, 'k')}\n`)
  const heap = `--max-old-space-size=${Math.round(rows.length * 256e-6)}`
  const file = saved(`time,user\n${rows.join('')}`)
  const { status, stderr } = spawnSync(process.execPath, [
    heap,
    '--max-semi-space-size=4',
    main,
    'replay',
    file,
    '--key',
    'user',
  ])
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('more clients than fit in memory')])
})

test('long keys are cut, and stay apart', async () => {
  const { keys } = await read(`time,user\n${T},${'k'.repeat(300)}a\n${T},${'k'.repeat(300)}b`, { key: 'user' })
  expect(keys.map((key) => key.length)).toEqual([256, 256])
})

test.each([
  ['', {}, /empty/],
  ['dear \x1b[2Jdiary', {}, /Line 1 is "dear \\u\{1b\}\[2Jdiary".\nLooked for .*HAProxy/],
  ['[\n{\n"ip":"::1"\n} oops\n]', {}, /not valid JSON after record 1/],
  [`[{"a":"${'x'.repeat(1_200_000)}"}]`, {}, /record 1: a record can have at most/],
  [`{"time":${T},"who":{"tenant":"a"}}`, {}, /It has: "time, who.tenant". Name one with --key/],
  [`time,message,tenant\n${T},hello,a`, {}, /no access lines, and its header has no column for the client/],
  [combined(), { exclude: ['10.0.0.300'] }, /--exclude takes an address or a range/],
  [combined(), { exclude: ['*.png'] }, /--exclude takes the start of a path/],
  [combined(), { exclude: ['/'] }, /matches --path, --method and --exclude/],
  [`time,ip\n${T},::1`, { exclude: ['/health'] }, /--exclude needs a field or column with the path/],
  ['Requests\n[\n{\n"ip":"::1"\n}\n]', {}, /Line 2 starts a JSON document/],
  ['{"ip":"::1"}', {}, /no field for the time/],
  [gzipSync(combined().repeat(100)).subarray(0, 60), {}, /gzip data ends too early/],
  [combined(), { key: 'tenant' }, /--key can be: address, user, forwarded/],
  [combined(), { key: 'user' }, /No request has a value for --key "user"/],
  [combined(), { time: 'ts' }, /Leave out --time/],
  [combined(), { method: 'POST' }, /matches --path and --method/],
  [combined(), { path: '/api/*' }, /no pattern/],
  [`time,ip\n${T},::1`, { path: '/api' }, /--path needs a field or column/],
])('mistake %#', async (content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message)
})

test('a missing file, a folder and a file named twice are mistakes', async () => {
  const file = saved(combined())
  await expect(readLogs([`${file}.1`], {})).rejects.toThrow(/no such file/)
  await expect(readLogs([folder], {})).rejects.toThrow(/it is a folder/)
  await expect(readLogs([file, file], {})).rejects.toThrow(/named twice/)
})

test('a long line is refused, and so is a file with no request near its start', async () => {
  await expect(read(combined() + 'x'.repeat(1_000_001))).rejects.toThrow(/line 2: .* at most 1,000,000 characters/)
  await expect(read('x\n'.repeat(100_000) + combined())).rejects.toThrow(/first 100,000 lines/)
})

test('too many lines or clients are refused', () => {
  const log = new LogBuilder()
  log.countLines(50_000_000)
  expect(() => log.countLines(1)).toThrow(/more than 50,000,000 lines/)

  const clients = new Clients()
  clients.keys.length = 1_999_999
  expect(clients.ofKey('last')).toBe(clients.ofKey('last'))
  expect(() => clients.ofKey('one more')).toThrow(/more than 2,000,000 clients/)
})
