// Retakes the README's picture of the sample report: npm run replay:picture
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import { onPath } from '../../scripts/tools.mjs'

const executablePath = onPath(['chromium'])
if (executablePath === undefined) throw new Error('Install chromium: not found on PATH.')

const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] })
const page = await browser.newPage({ viewport: { width: 1040, height: 800 } })
await page.goto(new URL('../../examples/replay/report.html', import.meta.url).href)
const { y, height } = await page.getByRole('region', { name: 'Traffic and denials' }).boundingBox()
await page.screenshot({
  path: fileURLToPath(new URL('../../docs/replay.png', import.meta.url)),
  fullPage: true,
  clip: { x: 0, y: 0, width: 1040, height: y + height + 20 },
})
await browser.close()
