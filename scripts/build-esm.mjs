// Puts an ES module beside each built script, for bundlers. They can drop unused code only from those, and a bundle that
// is itself an ES module cannot `require` Node's modules. package-lists.mjs says who gets which.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { builtFiles, esmOf, hasEsm, packages, ROOT } from './packages.mjs'

const RELATIVE_IMPORT = /(?<=(?:from |import |import\()')\.[^']+\.js(?=')/g
const LAZY_LOAD = /\brequire\('(\.[^']+\.js)'\)/g
/** An optional peer, which an app may lack, stays late. */
const OPTIONAL_LOAD = /\bawait require\(/g

/** Loading late saves a bundle nothing, so each `require` becomes an import, which is dropped along with its user. */
function linked(code) {
  const imports = []
  const body = code.replace(OPTIONAL_LOAD, 'await import(').replace(LAZY_LOAD, (_, file) => {
    const name = `lazy$${imports.length}`
    imports.push(`import * as ${name} from '${file}';\n`)
    return name
  })
  return (imports.join('') + body).replace(RELATIVE_IMPORT, esmOf)
}

const compiled = mkdtempSync(join(tmpdir(), 'spillway-esm-'))
try {
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', 'tsconfig.esm.json', '--outDir', compiled]
  execFileSync(process.execPath, tsc, { cwd: ROOT, stdio: 'inherit' })
  for (const { folder, entries } of packages.filter(hasEsm)) {
    for (const file of builtFiles(folder).filter((name) => name.endsWith('.js'))) {
      const code = readFileSync(join(compiled, basename(folder), 'src', file), 'utf8')
      writeFileSync(join(folder, 'dist', esmOf(file)), linked(code))
    }
    // Both forms share one set of types.
    for (const { script } of Object.values(entries)) {
      writeFileSync(script.replace(/\.js$/, '.d.mts'), `export * from './${basename(script)}'\n`)
    }
  }
} finally {
  rmSync(compiled, { recursive: true })
}
