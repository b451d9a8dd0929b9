import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { packages, ROOT, umbrella } from '../../scripts/packages.mjs'
import { RELEASED_COMMITS, releasedProblem } from '../../scripts/released.mjs'
import { describeUnless } from '../examples/programs.ts'

const { version } = umbrella.manifest

test.each(packages)("$manifest.name has the root's version", ({ manifest }) => {
  expect(manifest.version).toBe(version)
})

for (const commit of RELEASED_COMMITS) {
  describeUnless(releasedProblem(commit), `release ${commit}`, () => {
    test('has another version, so that a package manager can tell its core from this one', () => {
      const manifest = execFileSync('git', ['show', `${commit}:packages/core/package.json`], { cwd: ROOT })
      expect(JSON.parse(manifest).version).not.toBe(version)
    })
  })
}
