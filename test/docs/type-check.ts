import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { ROOT } from './pages.js'
import { writeFolder } from './samples.js'

/** Compiles the files together under strict TypeScript, and returns one line for each error. */
export function typeErrors(folder: string, files: { name: string; code: string }[], options = {}) {
  const compilerOptions = {
    noEmit: true,
    strict: true,
    skipLibCheck: true,
    target: 'es2023',
    module: 'nodenext',
    types: ['node'],
    ...options,
  }
  const config = {
    name: 'tsconfig.json',
    code: JSON.stringify({ compilerOptions, files: files.map(({ name }) => name) }),
  }
  const cwd = writeFolder(folder, [...files, config])
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc')
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], { cwd, encoding: 'utf8' })
  const errors = stdout.split('\n').filter((line) => line.includes('error TS'))
  if (status !== 0 && errors.length === 0) throw new Error(`tsc failed: ${stdout}${stderr}`)
  return errors
}
