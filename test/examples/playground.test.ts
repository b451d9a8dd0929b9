import { readFileSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import { createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { drawPicture } from '../../examples/dist/playground/picture.js'
import { WINDOW_MS } from '../../examples/dist/playground/settings.js'
import { arrivals } from '../../examples/dist/playground/traffic.js'
import { describeWith } from './programs.js'
import { startExample, urlIn } from './start-example.js'

const ALGORITHMS = ['fixed-window', 'sliding-window', 'sliding-window-counter', 'token-bucket', 'leaky-bucket']
const DEFAULTS = { limit: 10, window: '10s', burst: 6, shape: 'edge' }
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }

async function startPlayground() {
  return urlIn(await startExample('playground/serve').printed('The playground is at'))
}

/** What each algorithm's row should say, from a limiter of the test's own. */
function rowsFromCore({ limit, window, burst, shape }) {
  return ALGORITHMS.map((algorithm) => {
    const options = { algorithm, limit, window, ...(algorithm.endsWith('bucket') && { burst }) }
    let now = 0
    const limiter = createLimiter({ ...options, name: 'expected', store: memoryStore({ clock: () => now }) })
    const counts = { admitted: 0, 'of them delayed': 0, denied: 0 }
    for (now of arrivals(shape, limit, WINDOW_MS[window])) {
      const { allowed, delayMs } = limiter.consumeSync('key')
      counts[allowed ? 'admitted' : 'denied']++
      if (delayMs > 0) counts['of them delayed']++
    }
    return { options, totals: Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`) }
  })
}

/** Runs a line against the real `rateLimit`, and returns the options that it accepted. */
function optionsIn(line: string) {
  const options = { ...runInNewContext(line, { rateLimit: (given) => given }) }
  rateLimit(options)
  return options
}

function rowsReady(page: Page) {
  return page.locator('#results[aria-busy=false]').waitFor({ state: 'attached' })
}

/** The form, the results and the line that Copy gives are all for `settings`. */
async function expectShown(page: Page, settings) {
  const form = () => page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])))
  await expect.poll(form, { timeout: 10_000 }).toEqual(Object.fromEntries(new URLSearchParams(settings)))
  const expected = rowsFromCore(settings)
  expect(await rowsOn(page)).toEqual(expected)
  const button = page.getByRole('button', { name: 'Copy the token-bucket line' })
  await button.click()
  await button.getByText('Copied').waitFor()
  expect(optionsIn(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(expected[3].options)
}

async function rowsOn(page: Page) {
  await rowsReady(page)
  return Promise.all(
    ALGORITHMS.map(async (name) => {
      const row = page.getByRole('region', { name, exact: true })
      const totals = (await row.getByRole('listitem').allInnerTexts()).map((text) => text.trim())
      return { options: optionsIn(await row.locator('code').innerText()), totals }
    }),
  )
}

test('the picture in the README is current (npm run picture redraws it)', () => {
  expect(readFileSync(new URL('../../docs/algorithms.svg', import.meta.url), 'utf8')).toBe(drawPicture())
})

describe('the playground server', () => {
  const resultsFor = (url, settings) =>
    fetch(new URL(`results?${new URLSearchParams({ ...DEFAULTS, ...settings })}`, url))

  test('lets the page load from its own origin alone', async () => {
    const policy = (await fetch(await startPlayground())).headers.get('Content-Security-Policy')
    expect(policy).toContain("default-src 'none'")
    const sources = policy.split('; ').flatMap((directive) => directive.split(' ').slice(1))
    expect(new Set(sources)).toEqual(new Set(["'none'", "'self'"]))
  })

  test('refuses settings out of bounds, and names the control', async () => {
    const url = await startPlayground()
    for (const [label, name, values] of [
      [
        'Limit',
        'limit',
        ['', '0', '10001', '11k', '1M', '1,5', '1.000', '0,100', '1 5', '0x10', '1.5', 'Infinity', 'ten'],
      ],
      ['Burst', 'burst', ['-1', '10001']],
      ['Window', 'window', ['', '1M', 'constructor']],
      ['Traffic', 'shape', ['waves']],
    ]) {
      for (const value of values) {
        const response = await resultsFor(url, { [name]: value })
        expect([response.status, await response.json()]).toEqual([
          400,
          { [name]: expect.stringMatching(`^${label} must be`) },
        ])
      }
    }
  })

  test('reads a thousand as people write it', async () => {
    const url = await startPlayground()
    for (const limit of [' 1000 ', '1,000', '1 000', '1_000', '1k', '1 K'])
      expect(await (await resultsFor(url, { limit })).text()).toContain('limit: 1000,')
  })

  test('draws every corner of the bounds', async () => {
    const url = await startPlayground()
    for (const shape of ['steady', 'bursts', 'edge'])
      for (const window of ['1s', '1d'])
        for (const limit of [1, 10_000])
          for (const burst of [1, 10_000]) {
            const response = await resultsFor(url, { shape, window, limit, burst })
            expect(response.status).toBe(200)
            expect(await response.text()).not.toMatch(/NaN|Infinity|undefined/)
          }
  })
})

describeWith(['chromium'], 'the playground in Chromium', (paths) => {
  let browser: Browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: paths.chromium, args: ['--disable-gpu', '--disable-quic'] })
  })
  afterAll(() => browser?.close())

  async function visit(options = {}, query = '') {
    const url = await startPlayground()
    const page = await browser.newPage(options)
    onTestFinished(() => page.close())
    const origins = new Set()
    const errors = []
    page.on('request', (request) => origins.add(new URL(request.url()).origin))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(url.href + query)
    await rowsReady(page)
    return { page, url, origins, errors }
  }

  test('each control changes the totals and lines to what the core gives, with no error or outside request', async () => {
    const { page, url, origins, errors } = await visit()
    const settings = { ...DEFAULTS }
    let rows = await rowsOn(page)
    expect(rows).toEqual(rowsFromCore(settings))
    for (const [change, act] of [
      [{ limit: 25 }, () => page.getByLabel('Limit', { exact: true }).fill('25')],
      [{ burst: 40 }, () => page.getByLabel('Burst', { exact: true }).fill('40')],
      [{ window: '1m' }, () => page.getByLabel('Window', { exact: true }).selectOption('1m')],
      [{ shape: 'steady' }, () => page.getByLabel('Steady').check()],
      [{ shape: 'bursts' }, () => page.getByLabel('Bursts').check()],
      [{ shape: 'edge' }, () => page.getByLabel('Spike').check()],
    ]) {
      const before = rows.map(({ totals }) => totals)
      await act()
      rows = await rowsOn(page)
      expect(rows).toEqual(rowsFromCore(Object.assign(settings, change)))
      expect(rows.map(({ totals }) => totals)).not.toEqual(before)
    }
    expect([...origins]).toEqual([url.origin])
    expect(errors).toEqual([])
  })

  test('draws a block for each request, in every timeline', async () => {
    const { page } = await visit()
    const blocks = await page
      .locator('svg[role=img]')
      .evaluateAll((timelines) => timelines.map((timeline) => timeline.querySelectorAll('rect').length))
    const sent = arrivals(DEFAULTS.shape, DEFAULTS.limit, WINDOW_MS[DEFAULTS.window]).length
    expect(blocks).toEqual(['traffic', ...ALGORITHMS].map(() => sent))
  })

  test('the keyboard alone changes the settings and copies a line', async () => {
    const { page } = await visit(CLIPBOARD)
    for (const key of ['Tab', '1', '1', 'Tab', 'Tab', 'Tab', 'ArrowLeft']) await page.keyboard.press(key)
    const expected = rowsFromCore({ ...DEFAULTS, limit: 11, shape: 'bursts' })
    expect(await rowsOn(page)).toEqual(expected)
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)
    await page.getByRole('status').getByText('Copied').waitFor()
    expect(optionsIn(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(expected[0].options)
  })

  test('bad input replaces the results with a message until it is corrected', async () => {
    const { page } = await visit()
    await page.locator('#limit').fill('50000')
    expect(await page.getByRole('alert').getByText('Limit').innerText()).toBe(
      'Limit must be a whole number from 1 to 10,000, not "50000".',
    )
    expect(await page.locator('code').count()).toBe(0)
    await page.locator('#limit').fill('5')
    expect(await rowsOn(page)).toEqual(rowsFromCore({ ...DEFAULTS, limit: 5 }))
    expect(await page.locator('#problem').textContent()).toBe('')
  })

  test('a reload keeps the settings', async () => {
    const { page } = await visit(CLIPBOARD)
    await page.locator('#limit').fill('100')
    await page.locator('#window').selectOption('15m')
    await page.getByLabel('Steady').check()
    await page.reload()
    await expectShown(page, { ...DEFAULTS, limit: 100, window: '15m', shape: 'steady' })
  })

  test('Back undoes one edit at a time, and returns from another page', async () => {
    const { page, url } = await visit(CLIPBOARD)
    await page.locator('#limit').selectText()
    await page.keyboard.type('125')
    await page.getByLabel('Bursts').check()
    await page.goto(new URL('icon.svg', url).href)
    for (const change of [{ limit: 125, shape: 'bursts' }, { limit: 125 }, {}]) {
      await page.goBack()
      await expectShown(page, { ...DEFAULTS, ...change })
    }
    await page.goForward()
    await expectShown(page, { ...DEFAULTS, limit: 125 })
  })

  test('a shared address opens with its settings, and with defaults for those it lacks', async () => {
    const { page } = await visit(CLIPBOARD, '?limit=1000&window=1d&shape=bursts&from=chat')
    await expectShown(page, { ...DEFAULTS, limit: 1000, window: '1d', shape: 'bursts' })
    expect(await page.getByText('A full block is 100 requests').count()).toBe(6)
  })

  test('every bad field is named and marked, whether typed or in the address', async () => {
    const { page } = await visit({}, '?window=2w')
    await page.locator('#limit').selectText()
    await page.keyboard.type('1M')
    await page.locator('#burst').selectText()
    await page.keyboard.type('1,5')
    await rowsReady(page)
    expect((await page.getByRole('alert').innerText()).split('\n')).toEqual([
      expect.stringMatching(/^Limit must .* not "1M"/),
      expect.stringMatching(/^Window must .* not "2w"/),
      expect.stringMatching(/^Burst must .* not "1,5"/),
    ])
    const marked = () => page.locator('[aria-invalid=true]').evaluateAll((controls) => controls.map(({ id }) => id))
    expect(await marked()).toEqual(['limit', 'window', 'burst'])
    await page.locator('#limit').selectText()
    await page.keyboard.type('1k')
    await page.locator('#window').selectOption('1d')
    await page.locator('#burst').fill('15')
    expect(await rowsOn(page)).toEqual(rowsFromCore({ ...DEFAULTS, limit: 1000, window: '1d', burst: 15 }))
    expect(await marked()).toEqual([])
  })

  /** Types a limit, and tabs past the form while the answer is held back. Resolves to what lets it through. */
  async function tabWhileLoading(page: Page, limit: string) {
    const held = []
    await page.route('**/results?*', (route) => held.push(route))
    await page.locator('#limit').fill(limit)
    await expect.poll(() => held.length, { timeout: 10_000 }).toBe(1)
    for (let stop = 0; stop < 4; stop++) await page.keyboard.press('Tab')
    return () => held[0].continue().then(() => rowsReady(page))
  }
  const focused = (page: Page) => page.evaluate(() => document.activeElement.ariaLabel)
  const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())

  test('while results load, Tab reaches the Copy buttons, and Copy waits for the new line', async () => {
    const { page } = await visit(CLIPBOARD)
    await page.evaluate(() => navigator.clipboard.writeText('untouched'))
    const answer = await tabWhileLoading(page, '3')
    await page.getByText('out of date').waitFor()
    expect(await focused(page)).toBe('Copy the fixed-window line')
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)
    expect(await clipboard(page)).toBe('untouched')
    await answer()
    expect(await page.getByText('out of date').isVisible()).toBe(false)
    expect(await focused(page)).toBe('Copy the sliding-window line')
    await page.getByRole('status').getByText('Copied').waitFor()
    expect(optionsIn(await clipboard(page))).toEqual(rowsFromCore({ ...DEFAULTS, limit: 3 })[1].options)
  })

  test('Tab waits for the Copy buttons when there are none yet', async () => {
    const { page } = await visit({}, '?limit=none')
    await (await tabWhileLoading(page, '3'))()
    expect(await focused(page)).toBe('Copy the fixed-window line')
  })

  test('markup in a setting is shown as text', async () => {
    const { page } = await visit()
    await page.locator('#limit').fill('<b>ten</b>')
    expect(await page.getByRole('alert').getByText('Limit').innerText()).toContain('"<b>ten</b>"')
  })

  test('says so when the server stops, and draws again by itself when it returns', async () => {
    const server = startExample('playground/serve')
    const url = urlIn(await server.printed('The playground is at'))
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    await page.goto(url.href)
    await rowsReady(page)
    await server.stop()
    await page.locator('#limit').fill('5')
    await page.getByRole('alert').getByText('did not answer').waitFor()
    await page.waitForEvent('requestfailed')
    await startExample('playground/serve', { PORT: url.port }).printed('The playground is at')
    await page.locator('svg[role=img]').first().waitFor()
    expect(await rowsOn(page)).toEqual(rowsFromCore({ ...DEFAULTS, limit: 5 }))
    expect(await page.locator('#problem').textContent()).toBe('')
  })

  test('a slow answer does not replace a newer one', async () => {
    const { page } = await visit()
    const held = []
    await page.route('**/results?limit=3&*', (route) => held.push(route))
    await page.locator('#limit').fill('3')
    await expect.poll(() => held.length, { timeout: 10_000 }).toBe(1)
    const [route] = held
    const ended = new Promise((resolve) => {
      for (const event of ['requestfailed', 'requestfinished'])
        page.on(event, (request) => request === route.request() && resolve())
    })
    await page.locator('#limit').fill('30')
    await rowsOn(page)
    await route.continue()
    await ended
    expect(await rowsOn(page)).toEqual(rowsFromCore({ ...DEFAULTS, limit: 30 }))
  })

  test('nothing overflows a phone 375 pixels wide', async () => {
    const { page } = await visit({ viewport: { width: 375, height: 667 } })
    const width = () => page.evaluate(() => document.documentElement.scrollWidth)
    expect(await width()).toBe(375)
    await page.locator('#limit').fill('10000')
    await page.locator('#burst').fill('10000')
    await rowsOn(page)
    expect(await width()).toBe(375)
  })
})
