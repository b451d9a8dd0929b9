// tsc leaves the output of a deleted or renamed source behind, and a tarball would carry it.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { builtFiles, packages } from './packages.mjs'

for (const { folder } of packages) {
  for (const file of builtFiles(folder)) {
    const source = join(folder, 'src', file.replace(/\.(m?js|d\.m?ts)$/, '.ts'))
    if (!existsSync(source)) rmSync(join(folder, 'dist', file))
  }
}
