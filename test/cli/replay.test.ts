import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { POLICY_OPTIONS } from '../../packages/core/dist/policies/policy.js'
import { commonLog, folderWith, logOf } from './command.ts'

const LOG = logOf({ busy: [1, 2, 3, 4, 5], steady: [1, 2, 3], quiet: [7] })
const app = (files = {}) => folderWith({ 'a.log': LOG, ...files })

describe('results', () => {
  test('--json has the totals, and the most denied clients first', async () => {
    expect(await app().json('replay a.log --limit 2 --window 1m')).toEqual({
      requests: 9,
      skipped: 0,
      clients: 3,
      results: [
        {
          name: '2-per-1m',
          admitted: 5,
          delayed: 0,
          clientsDelayed: 0,
          meanDelayMs: 0,
          longestDelayMs: 0,
          denied: 4,
          clientsDenied: 2,
          top: [
            { key: 'busy', requests: 5, denied: 3 },
            { key: 'steady', requests: 3, denied: 1 },
          ],
        },
      ],
    })
  })

  test('people get a table', async () => {
    expect(await app().run('replay a.log --limit 2 --name strict')).toEqual({
      code: 0,
      stderr: '',
      stdout: `9 requests from 3 clients, 2026-01-05 00:00:00 to 2026-01-05 00:00:00 UTC

limit   admitted  of them delayed     denied  clients denied
strict         5                0  4 (44.4%)       2 (66.7%)

Most denied by strict:
client  requests  denied
busy           5       3
steady         3       1
`,
    })
  })

  test("one client's usage, block and lockouts never reach the next", async () => {
    const input = logOf({ first: [1, 2, 5000, 5001], second: [3, 4, 5002] })
    const [{ top }] = (await app().json('replay - --limit 1 --window 1s --block-for 2s,1h', input)).results
    expect(top.map(({ denied }) => denied)).toEqual([2, 1])
  })

  test('the ten most denied are listed by default', async () => {
    const clients = Array.from({ length: 14 }, (_, index) => [`c${index}`, Array(((index * 5) % 14) + 2).fill(1)])
    const [result] = (await app().json('replay - --limit 1', logOf(Object.fromEntries(clients)))).results
    expect(result.clientsDenied).toBe(14)
    expect(result.top.map(({ denied }) => denied)).toEqual([14, 13, 12, 11, 10, 9, 8, 7, 6, 5])
  })

  test.each([
    ['all', 14],
    [' ALL ', 14],
    ['1,000', 14],
    ['12', 12],
    ['0', 0],
  ])('--top %j names %i of 14 in the terminal, the report and --json', async (top, count) => {
    const clients = Array.from({ length: 14 }, (_, index) => [`client${index}`, [1, 2]])
    const { run, json, folder } = app({ 'a.log': logOf(Object.fromEntries(clients)) })
    const args = ['replay', 'a.log', '--limit', '1', '--top', top]
    const named = clients.slice(0, count).map(([key]) => key)
    const { stdout } = await run([...args, '--html', 'report.html'])
    const report = readFileSync(join(folder, 'report.html'), 'utf8')
    for (const output of [stdout, report]) expect(output.match(/client\d+/g) ?? []).toEqual(named)
    expect(report.includes(`And ${14 - count} more clients`)).toBe(count < 14)
    expect((await json(args)).results[0].top.map(({ key }) => key)).toEqual(named)
  })

  test('a limit that delays says how many clients wait, and how long', async () => {
    const { run, json } = app({ 'a.log': logOf({ three: [1, 1, 1, 1], one: [1, 1], none: [1] }) })
    const args = 'replay a.log --limit 1 --window 1s --max-wait 2s'
    expect((await json(args)).results).toMatchObject([
      { admitted: 6, delayed: 3, clientsDelayed: 2, meanDelayMs: 1333, longestDelayMs: 2000, denied: 1 },
    ])
    expect((await run(args)).stdout).toContain(
      '1-per-1s delays 2 of 3 clients (66.7%). A delayed request waits 1.3 seconds on average, and 2 seconds at most.',
    )
  })

  test('files, gzip and standard input are one log, filtered by path and method', async () => {
    const { json } = folderWith({
      'a.log': commonLog('192.0.2.1', 2, 'POST /login') + commonLog('192.0.2.1', 7, 'GET /login'),
      'a.log.1.gz': gzipSync(commonLog('192.0.2.1', 2, 'POST /login') + commonLog('192.0.2.1', 9, 'POST /')),
    })
    const input = commonLog('192.0.2.1', 2, 'POST /login')
    const result = await json('replay a.log a.log.1.gz - --limit 5 --path /login --method POST', input)
    expect(result).toMatchObject({ requests: 6, results: [{ denied: 1 }] })
  })

  test('--html writes the report beside the results', async () => {
    const { json, folder } = app()
    expect((await json('replay a.log --limit 2 --html report.html')).requests).toBe(9)
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toMatch(/<html.*busy/s)
  })
})

describe('policy flags', () => {
  const HOUR = 3_600_000
  test.each([
    ['--limit 1 --burst 3', [1, 1, 1, 1], { denied: 1 }],
    ['--limit 1 --window 1s --max-wait 2s', [1, 1, 1, 1], { admitted: 3, delayed: 2, denied: 1 }],
    ['--algorithm Leaky_Bucket --limit 2 --window 1s --max-wait 0', [1, 1], { denied: 1 }],
    ['--limit 6 --warm-up 1h', [1, 1, 1, 1, 1, 1], { denied: 4 }],
    ['--algorithm fixed-window --limit 1', [59_999, 60_001], { denied: 1 }],
    ['--algorithm fixed-window --limit 1 --align', [59_999, 60_001], { denied: 0 }],
    ['--algorithm fixed-window --limit 1 --window day --time-zone Asia/Tokyo', [1, 15 * HOUR], { denied: 0 }],
    ['--algorithm fixed-window --limit 1 --window day --anchor 2026-01-01T03:00Z', [1, 3 * HOUR], { denied: 0 }],
    ['--limit 1 --window 1s --block-for 1m', [1, 2, 5000, 61_000], { denied: 2 }],
    ['--limit 1 --window 1s --block-for 2s,1h', [1, 2, 5000, 5001, 9000], { denied: 3 }],
    ['--limit 1 --window 1s --block-for 2s,1h --forget-after 1s', [1, 2, 5000, 5001, 9000], { denied: 2 }],
    ['--limit 1,000', [1], { name: '1000-per-1m' }],
  ])('%s', async (flags, times, expected) => {
    expect((await app().json(`replay - ${flags}`, logOf({ client: times }))).results).toMatchObject([expected])
  })

  test("every option of the library's policies has one", async () => {
    const { stdout } = await app().run('replay --help')
    const flags = stdout.match(/(?<=^ +--)[\w-]+/gm).map((flag) => flag.replaceAll('-', ''))
    expect(POLICY_OPTIONS.filter((option) => !flags.includes(option.toLowerCase()))).toEqual([])
  })
})

describe('--config', () => {
  const plans = { strict: { limit: 2 }, 10: [{ limit: 4, window: '1h' }, { limit: 9 }], open: [] }
  const YAML = 'strict:\n  limit: 2\n10:\n  - { limit: 4, window: 1h }\n  - limit: 9\nopen: []\n'

  test.each([
    ['YAML', YAML],
    ['JSON', JSON.stringify(plans, undefined, '\t')],
    ['YAML from Windows', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
    ['other spellings', YAML.replace('limit: 2', "Limit: ' 2'\n  max-wait: 0").replace('1h', '3600000')],
    ['no-break spaces and wide digits', YAML.replace(': 2', ':\u00a0２')],
    ['a YAML merge', `strict: &base { limit: 2 }\n10: { <<: *base, limit: 4 }\nopen: []`],
  ])('reads %s', async (_, limits) => {
    const { results } = await app({ limits }).json('replay a.log --config limits')
    expect(Object.fromEntries(results.map(({ name, denied }) => [name, denied]))).toEqual({ strict: 4, 10: 1, open: 0 })
  })

  test.each([
    ['', 'limits names no candidates'],
    ['limit: 100\nwindow: 1m', 'Give each candidate a name and a policy'],
    ['a: { limit: 1', 'Cannot read limits as JSON or YAML'],
    ['a: { limit: 1 }\na: { limit: 2 }', 'at line 2'],
    ['{\n// ours\n"a": { "limit": 1 } }', 'Start them with #'],
    ['a: { algorithm: fixed-window, window: dya, timeZone: UTC }', `"window" cannot be 'dya'`],
    ['a: { limit: 1, Limit: 2 }', '"limit" is given twice'],
    ['a: { limit: 1.000 }', `limits, candidate "a": Option "limit" cannot be '1.000'`],
    ['a: [{ limit: 1 }, { limt: 2 }]', 'Unknown option "limt" of policy 2'],
    ['a: [{ limit: 1 }, { limit: 2 }]', 'would share usage with policy 1'],
    ['a: [{ limit: 1 }, { algorithm: concurrency }]', 'requests in progress'],
  ])('refuses %j', async (limits, cause) => {
    expect(await app({ limits }).refusal('replay a.log --config limits')).toContain(cause)
  })

  test('warns once of a window that looks like seconds', async () => {
    const { stderr } = await app({ limits: 'a: { window: 60 }' }).run('replay a.log --config limits')
    expect(stderr).toMatch(/^warning: [^\n]*window" is 60, which means 60 milliseconds[^\n]*\n$/)
  })
})

describe('a mistake exits 2 with its cause', () => {
  test.each([
    ['replay', "missing required argument 'logs'"],
    ['repaly a.log', 'Did you mean replay?'],
    ['replay a.log --limt 5', 'Did you mean --limit?'],
    ['replay missing.log', 'missing.log'],
    ['replay a.log --limit 1k', "--limit cannot be '1k': give a whole number"],
    ['replay a.log --top -1', 'Give a whole number, such as 50, or all'],
    ['replay a.log --window 60', "--window cannot be '60': it has no unit; write '60ms' or '60s'."],
    ['replay a.log --algorithm sliding-window --max-wait 1s', "--max-wait cannot be '1s'"],
    ['replay a.log --forget-after 1h', 'give --block-for a list, such as 1m,5m,1h'],
    ['replay a.log --block-for 1m,soon', "--block-for cannot be 'soon'"],
    ['replay a.log --algorithm concurrency --lease 1s', 'requests in progress'],
    ['replay a.log --config missing.yaml', 'Cannot read missing.yaml'],
    ['replay a.log --config limits.yaml --limit 5', 'cannot be used with'],
    ['replay a.log --html missing/report.html', '--html cannot write missing/report.html'],
    ['replay a.log --html a.log', '--html would overwrite a.log'],
    ['replay --html a.log -', '--html would overwrite a.log'],
  ])('%s', async (args, cause) => {
    expect(await app().refusal(args)).toContain(cause)
  })
})

describe('the terminal', () => {
  test.each(['--help', 'replay --help', 'suggest --help'])('%s has an example', async (args) => {
    const { code, stdout } = await app().run(args)
    expect(code).toBe(0)
    expect(stdout).toMatch(/Examples?:\n {2}spillway /)
  })

  test('skipped lines are shown with their numbers, on standard error', async () => {
    const log = `${commonLog('192.0.2.1', 20)}restarting \x1b[2J now\n${commonLog('192.0.2.2', 20)}`
    const { stdout, stderr } = await app({ 'a.log': log }).run('replay a.log --json')
    expect(JSON.parse(stdout)).toMatchObject({ requests: 40, skipped: 1 })
    expect(stderr).toBe('Skipped 1 line with no request:\n  a.log:21: restarting \\u001b[2J now\n')
  })

  test('text from the log cannot steer it', async () => {
    const key = 'a\x1b]0;title\x07\x9b2J\u202e\nb'
    const input = logOf({ [key]: [1, 2], ['x'.repeat(300)]: [1, 2] })
    const { stdout } = await app().run('replay - --key ip --limit 1', { input })
    expect(stdout).toContain('a\\u001b]0;title\\u0007\\u009b2J\\u202e\\u000ab')
    expect(stdout).not.toContain('x'.repeat(257))
    const json = (await app().run('replay - --key ip --limit 1 --json', { input })).stdout
    expect(json).toMatch(/^[ -~\n…]*$/)
    expect(JSON.parse(json).results[0].top[0].key).toBe(key)
  })

  test.each([
    ['--window 1s', commonLog('192.0.2.1', 3), /whole seconds/],
    ['--limit 600 --burst 5', commonLog('192.0.2.1', 3), /whole seconds/],
    ['--window 1m', commonLog('192.0.2.1', 3), /^$/],
    ['--window 1s', LOG, /^$/],
    ['--window 1m', commonLog('10.0.0.7', 19) + commonLog('192.0.2.1', 1), /95% .* private .*--key forwarded/],
    ['--window 1m', commonLog('::1', 3), /100% .* private/],
    ['--window 1m', commonLog('10.0.0.7', 10) + commonLog('10.0.0.8', 10), /100% .* 2 private addresses/],
    ['--window 1m', commonLog('10.0.0.7', 10) + commonLog('192.0.2.1', 10), /^$/],
    ['--key forwarded', commonLog('192.0.2.1, 198.51.100.1', 3), /goes on to the left.*--hops 2/],
    ['--hops 2', commonLog('192.0.2.1, 198.51.100.1', 3), /^$/],
    ['--exclude /typo --exclude /other', commonLog('192.0.2.1', 3), /"\/typo" matches no request/],
  ])('warnings, case %#: %s', async (flags, input, warning) => {
    const { code, stderr } = await app().run(`replay - ${flags}`, { input })
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(warning) })
  })

  test('a closed pipe is no crash', async () => {
    const child = app().start('replay -')
    await once(child.stdout.destroy(), 'close')
    child.stdin.end(LOG)
    expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]])
  })
})
