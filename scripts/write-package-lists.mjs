import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { packageLists } from './package-lists.mjs'
import { ROOT } from './packages.mjs'

for (const { file, wanted } of packageLists()) writeFileSync(join(ROOT, file), `${JSON.stringify(wanted, null, 2)}\n`)
