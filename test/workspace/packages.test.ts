import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { packageLists } from '../../scripts/package-lists.mjs'
import { packages, ROOT } from '../../scripts/packages.mjs'
import { quickTests } from './quick-tests.ts'

test.each(packageLists())('$file lists every package: `npm run sync` rewrites it', ({ found, wanted }) => {
  expect(found).toEqual(wanted)
})

test.each(packages)('quick-tests.ts names tests of $manifest.name', ({ folder }) => {
  const names = quickTests[basename(folder)] ?? []
  expect(names).not.toEqual([])
  expect(names.filter((name) => !existsSync(join(ROOT, `test/${name}.test.ts`)))).toEqual([])
})
