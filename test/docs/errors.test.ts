import { expect, test } from 'vitest'
import { read } from './pages.js'

const sorted = (text, pattern) => [...text.matchAll(pattern)].map(([, code]) => code).sort()

test.each([
  ['Errors', 'errors.ts', 'ErrorCode'],
  ['Warnings', 'warnings.ts', 'WarningCode'],
])('the table of %s has exactly the codes in %s', (heading, file, type) => {
  const section = read('docs/errors.md')
    .split(/^## /m)
    .find((text) => text.startsWith(heading))
  const [union] = read(`packages/core/src/${file}`).match(new RegExp(`type ${type} =.*?\n\n`, 's'))
  const codes = sorted(union, /'(\w+)'/g)

  expect(codes).not.toEqual([])
  expect(sorted(section, /^\| `(SPILLWAY_\w+)`/gm)).toEqual(codes)
})
