import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { runInNewContext } from 'node:vm'
import { rateLimit } from '@spillway/express'
import fc from 'fast-check'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { htmlReport } from '../../packages/cli/dist/report/html-report.js'
import { lineToPaste } from '../../packages/cli/dist/report/line-to-paste.js'
import { peakRates } from '../../packages/cli/dist/report/peak-rates.js'
import { describeWith } from '../examples/programs.js'

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const node = (script, ...args) => promisify(execFile)(process.execPath, [inRepository(script), ...args])
const writeLog = (...args) => node('examples/dist/replay/write-log.js', ...args)
const numberIn = (text) => Number(text.replaceAll(',', ''))
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const START = Date.UTC(2025, 2, 10)

const folder = mkdtempSync(join(tmpdir(), 'spillway-report-'))
afterAll(() => rmSync(folder, { recursive: true }))

describe('the line to paste', () => {
  const anchor = '2025-01-15T00:00:00.000Z'
  const monthly = { algorithm: 'fixed-window', window: 'month' }
  const named = { limit: 5, blockFor: ['1m', 3_600_000], name: `it's \\ "\${x}"` }

  test.each([
    [[{}], {}],
    [[{ limit: 5, burst: undefined }], { limit: 5 }],
    [[{ ...monthly, anchor: new Date(anchor) }], { ...monthly, anchor }],
    [[named, monthly], { policies: [named, monthly] }],
    [[], { policies: [] }],
  ])('gives rateLimit the options for %j', (policies, expected) => {
    const options = JSON.parse(runInNewContext(lineToPaste(policies), { rateLimit: JSON.stringify }))
    expect(options).toEqual(expected)
    expect(rateLimit(options)).toBeTypeOf('function')
  })

  test('reads as a person would type it', () => {
    expect(lineToPaste([{ limit: 100, window: '1m' }])).toBe("rateLimit({ limit: 100, window: '1m' })")
  })
})

test("a peak rate is a client's most requests in any one window", () => {
  const requests = fc.array(fc.tuple(fc.nat(50), fc.nat(2)), { size: 'medium' })
  const property = fc.property(requests, fc.integer({ min: 1, max: 20 }), (list, window) => {
    list.sort(([one], [other]) => one - other)
    const log = { times: list.map(([time]) => time), clients: list.map(([, client]) => client), keys: ['a', 'b', 'c'] }
    const expected = [0, 1, 2].map((client) => {
      const own = log.times.filter((_, index) => log.clients[index] === client)
      return Math.max(0, ...own.map((from) => own.filter((time) => time >= from && time < from + window).length))
    })
    expect([...peakRates(log, window)]).toEqual(expected.sort((a, b) => a - b))
  })
  fc.assert(property, { seed: 1 })
})

test('the sample log is the same each time, has the lines asked for, and holds documentation addresses only', async () => {
  const files = ['one.log', 'two.log'].map((name) => join(folder, name))
  await Promise.all(files.map((file) => writeLog(file, '60000')))
  const [one, two] = files.map((file) => readFileSync(file))
  expect(one.equals(two)).toBe(true)
  const lines = one.toString().trimEnd().split('\n')
  expect(lines.length).toBe(60_000)
  expect(lines.filter((line) => !/^(192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:)/.test(line))).toEqual([])
})

describeWith(['chromium'], 'the report in Chromium', (paths) => {
  let browser: Browser
  let sample: { file: string; json }

  async function replay(name, ...args) {
    const file = join(folder, `${name}.html`)
    const { stdout } = await node('packages/cli/dist/main.js', 'replay', ...args, '--json', '--html', file)
    return { file, json: JSON.parse(stdout) }
  }

  function replayKeys(name, keys, ...args) {
    const log = join(folder, `${name}.jsonl`)
    const line = (user, index) => JSON.stringify({ time: new Date(START + index).toISOString(), user })
    writeFileSync(log, keys.map(line).join('\n'))
    return replay(name, log, '--key', 'user', ...args)
  }

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: paths.chromium, args: ['--disable-gpu', '--disable-quic'] })
    const log = join(folder, 'sample.log')
    await writeLog(log)
    sample = await replay('sample', log, '--config', inRepository('examples/replay/limits.yaml'))
  })
  afterAll(() => browser?.close())

  /** Opens a report at a phone's width, and checks what must hold for every report. */
  async function open(file, options = {}) {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, ...options })
    onTestFinished(() => page.close())
    const requests = []
    const errors = []
    page.on('request', (request) => requests.push(request.url()))
    page.on('console', (message) => errors.push(message.text()))
    await page.goto(pathToFileURL(file).href)
    expect(requests).toEqual([pathToFileURL(file).href])
    expect(errors).toEqual([])
    expect(await page.locator('script, [src], [href]').count()).toBe(0)
    expect(await page.locator('body').innerHTML()).not.toMatch(/NaN|Infinity|undefined/)
    expect(await page.evaluate(overflowing)).toEqual([])
    return page
  }

  function overflowing() {
    const outside = [...document.querySelectorAll('body *')].filter((element) => {
      const { left, right, width } = element.getBoundingClientRect()
      const frame = (element.parentElement.closest('svg, .card') ?? document.documentElement).getBoundingClientRect()
      return width > 0 && (left < frame.left - 1 || right > frame.right + 1)
    })
    const scrolls = document.documentElement.scrollWidth > innerWidth
    return [...outside.map((element) => element.outerHTML.slice(0, 100)), ...(scrolls ? ['the page'] : [])]
  }

  const region = (page: Page, name) => page.getByRole('region', { name })
  const rowsIn = (card) =>
    card.locator('tbody tr').evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)))

  test('shows the figures of --json', async () => {
    const page = await open(sample.file)
    const { requests, clients, results } = sample.json
    expect(await page.locator('header').innerText()).toContain(
      `${requests.toLocaleString('en')} requests from ${clients.toLocaleString('en')} clients`,
    )
    const charted = async (index) => {
      const titles = await page.locator('figure').nth(index).locator('rect title').allTextContents()
      return sum(titles.map((title) => numberIn(title.match(/([\d,]+) requests?$/)[1])))
    }
    expect(await charted(0)).toBe(requests)
    expect(results.map(({ denied }) => denied > 0)).toEqual([true, true, true])

    for (const [index, { name, denied, clientsDenied, admitted, delayed, top }] of results.entries()) {
      const card = (title) => region(page, title).locator('article').nth(index)
      expect(await card('Candidates').locator('h3').innerText()).toBe(name)
      const totals = await card('Candidates').locator('dd b').allInnerTexts()
      expect(totals.map(numberIn)).toEqual([denied, clientsDenied, admitted, delayed])
      const waits = `delays ${results[index].clientsDelayed.toLocaleString('en')} of ${clients.toLocaleString('en')} clients`
      expect((await card('Candidates').innerText()).includes(waits)).toBe(delayed > 0)
      expect(await charted(index + 1)).toBe(denied)
      const mostDenied = await rowsIn(card('Most denied clients'))
      expect(mostDenied.map(([key, all, some]) => ({ key, requests: numberIn(all), denied: numberIn(some) }))).toEqual(
        top,
      )
      expect(sum((await rowsIn(card('Peak rates'))).map(([, , count = '0']) => numberIn(count)))).toBe(clients)
    }
  })

  test("puts above a sliding window's limit just as many clients as it denied", async () => {
    const page = await open(sample.file)
    const rows = await rowsIn(region(page, 'Peak rates').locator('article').first())
    const above = rows.slice(rows.findIndex(([text]) => text === 'limit: 30') + 1)
    expect(above[0][0]).toBe('31–50')
    expect(sum(above.map(([, , count]) => numberIn(count)))).toBe(sample.json.results[0].clientsDenied)
  })

  test('forbids the page to load anything', async () => {
    const page = await open(sample.file)
    const violated = await page.evaluate(() => {
      new Image().src = 'picture.png'
      return new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective))
      })
    })
    expect(violated).toBe('img-src')
  })

  test('follows the dark scheme on a wide screen', async () => {
    const page = await open(sample.file, { colorScheme: 'dark', viewport: { width: 1280, height: 800 } })
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
      'rgb(15, 20, 26)',
    )
  })

  test("keeps keys and candidates' names as text", async () => {
    const markup = ['<img src=x onerror=alert(1)>', '</code></table><script>alert(1)</script>', `"'&amp;<!--`]
    const config = join(folder, 'hostile.json')
    writeFileSync(config, JSON.stringify({ [markup[1] + 'n'.repeat(60)]: { limit: 1, name: markup[0] } }))
    const keys = [...markup, 'a\u202eb\u001b[2Jc', 'k'.repeat(300)]
    const page = await open((await replayKeys('hostile', [...keys, ...keys], '--config', config)).file)
    expect(await page.locator('.clients code').allTextContents()).toEqual([
      ...markup,
      'a\\u202eb\\u001b[2Jc',
      expect.stringMatching(/^(?=.{256}$)k+…/),
    ])
    expect(await page.locator('h3').first().innerText()).toContain(markup[1])
    expect(await page.locator('.paste').innerText()).toContain(markup[0])
  })

  test('puts the line to paste on the clipboard as one line', async () => {
    const page = await open(sample.file, { permissions: ['clipboard-read'] })
    await page.locator('.paste').first().click()
    await page.keyboard.press('ControlOrMeta+C')
    expect((await page.evaluate(() => navigator.clipboard.readText())).trim()).toBe(
      "rateLimit({ algorithm: 'sliding-window', limit: 30, window: '1m' })",
    )
  })

  test('warns when a proxy may hide the clients', async () => {
    const log = join(folder, 'proxy.log')
    writeFileSync(log, '10.0.0.1 - - [10/Mar/2025:00:00:00 +0000] "GET / HTTP/1.1" 200 5\n'.repeat(20))
    const page = await open((await replay('proxy', log, '--limit', '5')).file)
    expect(await page.locator('.warning').innerText()).toContain('one private address')
  })

  test('reads well with one request and no denial', async () => {
    const page = await open((await replayKeys('one', ['ada'], '--limit', '5')).file)
    expect(await page.locator('header').innerText()).toContain('1 request from 1 client, at 2025-03-10 00:00:00 UTC')
    expect(await region(page, 'Most denied clients').innerText()).toContain('No client was denied.')
    expect(await page.locator('figure rect').count()).toBe(1)
  })

  test('stays small and fits a phone with ten million requests over years', async () => {
    const count = 10_000_000
    const times = new Float64Array(count)
    for (let index = 0; index < count; index++) times[index] = START + index * 10_000
    const keys = ['2001:db8:1234:5600::/56']
    const log = { times, clients: new Uint32Array(count), keys, skipped: 0, wholeSeconds: true }
    const result = {
      candidate: { name: 'closed', policies: [{ algorithm: 'fixed-window', limit: 0, window: 'year' }] },
      admitted: 0,
      delayed: 0,
      denied: count,
      clientsDenied: 1,
      mostDenied: () => [{ key: keys[0], requests: count, denied: count }],
      denialTimes: times,
    }
    const report = [...htmlReport(log, [result], { top: 10 })].join('')
    expect(report.length).toBeLessThan(100_000)
    const file = join(folder, 'large.html')
    writeFileSync(file, report)
    expect(await (await open(file)).locator('dd b').first().innerText()).toBe('10,000,000')
  })
})
