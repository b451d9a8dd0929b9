// The packages use the core's internals, so only the core of their own release will do.
import { mkdtemp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { packages } from '../../scripts/packages.mjs'
import { buildReleased, RELEASED_COMMITS, releasedProblem } from '../../scripts/released.mjs'
import { describeUnless } from '../examples/programs.ts'
import { run } from './commands.ts'
import { tarballOf } from './tarballs.ts'

const postgres = packages.find(({ manifest }) => manifest.name === '@spillway/postgres')

for (const commit of RELEASED_COMMITS) {
  describeUnless(releasedProblem(commit), `beside the core of ${commit}`, () => {
    test("npm refuses today's PostgreSQL store", { timeout: 600_000 }, async () => {
      const app = await mkdtemp(join(inject('folders').scratch, 'earlier-core-'))
      await writeFile(join(app, 'package.json'), '{ "name": "app", "private": true }')
      // Should npm look for another core, it must not ask the public registry for a name of ours.
      await writeFile(join(app, '.npmrc'), '@spillway:registry=http://127.0.0.1:0/\nfetch-retries=0\n')
      const core = await run(app, ['npm', 'pack', '--silent', join(buildReleased(commit), 'packages/core')])
      const install = run(app, ['npm', 'install', '--no-audit', `./${core.trim()}`, tarballOf(postgres)])
      await expect(install).rejects.toThrow(/ERESOLVE[\s\S]*peer @spillway\/core/)
    })
  })
}
