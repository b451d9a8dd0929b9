// Copies each built package to dist/<name>/ for the root package. Imports of one package by another become relative,
// so an install holds one core and depends on no @spillway name that a registry could be asked for.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { builtFiles, esmOf, packages, ROOT } from './packages.mjs'

const SPECIFIER = /(?<=(?:require\(|import\(|from |import )["'])@spillway\/[^"']+/g

const copyOf = (folder, file) => join(ROOT, 'dist', basename(folder), file)

function relativeImport(specifier, importer) {
  const { folder, entries } = packages.find(({ entries }) => specifier in entries)
  const script = copyOf(folder, relative(join(folder, 'dist'), entries[specifier].script))
  const target = importer.endsWith('.mjs') ? esmOf(script) : script
  return relative(dirname(importer), target).replaceAll('\\', '/')
}

rmSync(join(ROOT, 'dist'), { recursive: true, force: true })
for (const { folder } of packages) {
  for (const file of builtFiles(folder)) {
    const copy = copyOf(folder, file)
    const code = readFileSync(join(folder, 'dist', file), 'utf8')
    mkdirSync(dirname(copy), { recursive: true })
    writeFileSync(
      copy,
      code.replace(SPECIFIER, (specifier) => relativeImport(specifier, copy)),
    )
  }
}
