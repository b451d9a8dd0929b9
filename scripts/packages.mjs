import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

/** The root package, which offers all the others under one name. */
export const umbrella = readPackage(ROOT)

/** What is in packages/. */
export const packages = readdirSync(join(ROOT, 'packages'))
  .map((name) => join(ROOT, 'packages', name))
  .filter((folder) => existsSync(join(folder, 'package.json')))
  .map(readPackage)

/** The scripts and declarations in the `dist` of the package in `folder`, as paths from there. */
export function builtFiles(folder) {
  const dist = join(folder, 'dist')
  return existsSync(dist) ? readdirSync(dist, { recursive: true }).filter((file) => /\.(m?js|d\.m?ts)$/.test(file)) : []
}

/** Whether the package is CommonJS with something to import, and so is built a second time for bundlers. */
export const hasEsm = ({ manifest, entries }) => manifest.type === 'commonjs' && Object.keys(entries).length > 0

/** The ES module that stands beside a script. */
export const esmOf = (script) => script.replace(/\.js$/, '.mjs')

/** The declarations of an entry in `exports`. */
export function typesOf(files) {
  return files.types ?? files.require.replace(/\.js$/, '.d.ts')
}

/** `entries` maps each specifier that loads code, such as `spillway/koa`, to its files. */
function readPackage(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const entries = Object.entries(manifest.exports)
    .filter(([subpath]) => subpath !== './package.json')
    .map(([subpath, files]) => [
      manifest.name + subpath.slice(1),
      { script: join(folder, files.require ?? files.default), types: join(folder, typesOf(files)) },
    ])
  return { folder, manifest, entries: Object.fromEntries(entries) }
}
