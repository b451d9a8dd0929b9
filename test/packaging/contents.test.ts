import { join } from 'node:path'
import { describe, expect, inject, test } from 'vitest'
import { packages, umbrella } from '../../scripts/packages.mjs'
import { run } from './commands.ts'
import { tarballOf } from './tarballs.ts'

const { scratch, bin } = inject('folders')

describe.concurrent.each([...packages, umbrella])('the tarball of $manifest.name', (packed) => {
  const tarball = tarballOf(packed)

  test('holds the build, a README and the licence, and nothing stale', async () => {
    const files = (await run(scratch, ['tar', '-tzf', tarball])).trim().split('\n')
    const besidesBuild = files.filter((file) => !/^package\/dist\/.*\.(m?js|d\.m?ts)$/.test(file))
    expect(besidesBuild.sort()).toEqual(['package/LICENSE', 'package/README.md', 'package/package.json'])
    expect(files.filter((file) => file.endsWith('/stale.js'))).toEqual([])
  })

  test('is clean under publint', async () => {
    expect(await run(scratch, [join(bin, 'publint'), 'run', tarball, '--strict'])).toContain('All good')
  })

  // The command has nothing to import, and so no types.
  test.runIf(Object.keys(packed.entries).length > 0)('has the right types under every module resolution', async () => {
    const report = await run(scratch, [join(bin, 'attw'), tarball, '--no-definitely-typed'])
    expect(report).toContain('No problems found')
  })
})
