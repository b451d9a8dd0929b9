import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { PAGES, ROOT, read } from './pages.js'
import { samplesOf } from './samples.js'
import { typeErrors } from './type-check.js'

/** All that a sample may use without importing it. */
const AMBIENT = `
declare const app: import('express').Express
declare const accounts: { find(apiKey: string): Promise<{ id: string; plan: string } | undefined> }
`

/** The root package's entry points, which nothing in the workspace installs under that name. */
const paths = {
  spillway: [join(ROOT, 'packages/core/dist/index.d.ts')],
  'spillway/*': [join(ROOT, 'packages/*/dist/index.d.ts'), join(ROOT, 'packages/core/dist/observers/*.d.ts')],
}

const FAULTY_PAGE = [
  "import { rateLimit } from '@spillway/express'; app.use(rateLimit({ max: 5 }))",
  "import { rateLimit } from 'spillway/express'; app.use(rateLimit({ limit: '5' }))",
  'app.use(rateLimit())',
  'export const loose = (value) => value',
]
  .map((code) => `\`\`\`ts\n${code}\n\`\`\`\n`)
  .join('')

let errors = []
const isPlanted = (error) => error.startsWith('faulty.md')

beforeAll(() => {
  const samples = [...PAGES.flatMap((page) => samplesOf(page)), ...samplesOf('faulty.md', FAULTY_PAGE)]
  errors = typeErrors('types', [...samples, { name: 'ambient.d.ts', code: AMBIENT }], {
    paths,
    experimentalDecorators: true,
  })
})

test('every sample type-checks on its own under strict TypeScript', () => {
  expect(errors.filter((error) => !isPlanted(error))).toEqual([])
})

test('a wrong option, a wrong value, a missing import and an implicit any are each reported at their line', () => {
  const found = errors.filter(isPlanted).map((error) => error.replace(/.*?\((\d+),.*?error (TS\d+).*/, '$1 $2'))
  expect(found.sort()).toEqual(['11 TS7006', '2 TS2353', '5 TS2322', '8 TS2304'])
})

test.each(PAGES)('no sample of %s is passed over', (page) => {
  expect(samplesOf(page)).toHaveLength(read(page).split(/```(?:ts|typescript)\b/).length - 1)
})
