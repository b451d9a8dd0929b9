// What the files outside packages/ must say about the packages, worked out from each one's own package.json.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { packages, ROOT } from './packages.mjs'

const isOurs = (name) => name.startsWith('@spillway/')
const sorted = (pairs) => Object.fromEntries(pairs.toSorted(([a], [b]) => (a < b ? -1 : 1)))
const paths = packages.map(({ folder }) => `packages/${basename(folder)}`)

/** Each such file, with the JSON that is `found` in it and the JSON that is `wanted`. */
export function packageLists() {
  const updates = { 'package.json': rootManifest, 'test/package.json': testManifest, 'tsconfig.json': rootProject }
  return Object.entries(updates).map(([file, update]) => {
    const found = JSON.parse(readFileSync(join(ROOT, file), 'utf8'))
    return { file, found, wanted: { ...found, ...update(found) } }
  })
}

function rootManifest({ scripts }) {
  const entries = packages.flatMap(rootEntries)
  const typesBySubpath = entries.filter(([path]) => path !== '.').map(([path, { types }]) => [path.slice(2), [types]])
  const peerDependencies = librariesIn('peerDependencies')
  return {
    exports: { ...sorted(entries), './package.json': './package.json' },
    typesVersions: { '*': sorted(typesBySubpath) },
    // Spelled out, since the shell on Windows expands no `*`.
    scripts: { ...scripts, prepare: scripts.prepare.replace(/(?<=npm run build -- ).*/, paths.join(' ')) },
    dependencies: librariesIn('dependencies'),
    peerDependencies,
    peerDependenciesMeta: sorted(Object.keys(peerDependencies).map((name) => [name, { optional: true }])),
  }
}

/** A package's public entry points in the root package: the core's at the top, and the others under their folder's name. */
function rootEntries({ folder, manifest }) {
  const name = basename(folder)
  return Object.entries(manifest.exports)
    .filter(([subpath]) => subpath !== './package.json' && !subpath.startsWith('./internal'))
    .map(([subpath, files]) => [
      name === 'core' ? subpath : `./${name}${subpath.slice(1)}`,
      JSON.parse(JSON.stringify(files).replaceAll('./dist/', `./dist/${name}/`)),
    ])
}

function librariesIn(field) {
  return sorted(
    packages.flatMap(({ manifest }) => Object.entries(manifest[field] ?? {})).filter(([name]) => !isOurs(name)),
  )
}

function testManifest({ devDependencies }) {
  const libraries = Object.entries(devDependencies).filter(([name]) => !isOurs(name))
  const importable = packages.filter(({ entries }) => Object.keys(entries).length > 0)
  return {
    devDependencies: sorted([...libraries, ...importable.map(({ manifest }) => [manifest.name, 'workspace:*'])]),
  }
}

function rootProject({ references }) {
  const others = references.filter(({ path }) => !path.startsWith('packages/'))
  return { references: [...paths.map((path) => ({ path })), ...others] }
}
