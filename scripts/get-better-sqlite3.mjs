// Set-up runs no install scripts, so this compiles better-sqlite3's addon, once for each version of it and of Node.
// A Node that has node:sqlite needs none: the tests use that instead, unless this is run with --always.
import { execSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import { dirname, join } from 'node:path'
import { ROOT } from './packages.mjs'

const require = createRequire(join(ROOT, 'test/package.json'))
const folder = dirname(require.resolve('better-sqlite3/package.json'))
const addon = join(folder, 'build/Release/better_sqlite3.node')
const { version } = require('better-sqlite3/package.json')
const kept = join(ROOT, `.tools/better-sqlite3-${version}-${process.versions.modules}.node`)

if (!isBuiltin('node:sqlite') || process.argv.includes('--always')) {
  if (!existsSync(kept)) {
    console.error('Compiling better-sqlite3, which takes a few minutes')
    execSync('npm run --silent build-release', { cwd: folder, stdio: 'pipe', env: { ...process.env, JOBS: 'max' } })
    cpSync(addon, kept)
  }
  // Writing over an addon that another process has loaded would crash that.
  if (!existsSync(addon) || !readFileSync(addon).equals(readFileSync(kept))) cpSync(kept, addon)
}
