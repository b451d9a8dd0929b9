import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { FENCE, PAGES, ROOT, read } from './pages.js'

const prose = (text) => text.replace(FENCE, '')

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return [...prose(read(page)).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

function brokenLinks(page, text = read(page)) {
  return [...prose(text).matchAll(/\]\(([^)\s]+)/g)]
    .map(([, link]) => link)
    .filter((link) => !URL.canParse(link))
    .filter((link) => {
      const [path, anchor] = link.split('#')
      const target = path ? join(dirname(page), path) : page
      return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor))
    })
}

test.each(PAGES)('the relative links and anchors of %s resolve', (page) => {
  expect(brokenLinks(page)).toEqual([])
})

test('a missing file and a missing anchor are reported', () => {
  const text = '[a](gone.md) [b](http.md#gone) [c](#gone) [d](http.md#options) [e](#warnings) [f](https://example.com)'
  expect(brokenLinks('docs/errors.md', text)).toEqual(['gone.md', 'http.md#gone', '#gone'])
})
