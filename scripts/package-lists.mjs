// What the manifests must say about the packages and their ES modules, worked out from each one's own package.json.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { esmOf, hasEsm, packages, ROOT, typesOf } from './packages.mjs'

const isOurs = (name) => name.startsWith('@spillway/')
const sorted = (pairs) => Object.fromEntries(pairs.toSorted(([a], [b]) => (a < b ? -1 : 1)))
const paths = packages.map(({ folder }) => `packages/${basename(folder)}`)

/** Each such file, with the JSON that is `found` in it and the JSON that is `wanted`. */
export function packageLists() {
  const own = packages.filter(hasEsm).map(({ folder }) => [`packages/${basename(folder)}/package.json`, withEsm])
  const updates = {
    ...Object.fromEntries(own),
    'package.json': rootManifest,
    'test/package.json': testManifest,
    'tsconfig.json': rootProject,
  }
  return Object.entries(updates).map(([file, update]) => {
    const found = JSON.parse(readFileSync(join(ROOT, file), 'utf8'))
    return { file, found, wanted: { ...found, ...update(found) } }
  })
}

/**
 * Node and Jest get CommonJS however they ask for it, and so one copy of the core. Bundlers get the ES modules: most say
 * `module`, Wrangler says `workerd`, and some only `import`. TypeScript finds the declarations beside each.
 */
function conditionsOf({ require, default: fallback }) {
  const script = require ?? fallback
  const esm = esmOf(script)
  return { module: esm, workerd: esm, node: script, require: script, default: esm }
}

function withEsm({ exports, files, imports }) {
  const entries = Object.entries(exports).map(([path, entry]) => [path, entry.default ? conditionsOf(entry) : entry])
  return {
    exports: Object.fromEntries(entries),
    files: [...new Set([...files, 'dist/**/*.mjs', 'dist/**/*.d.mts'])],
    ...(imports && { imports: platformImports('./dist', './src') }),
  }
}

/** The core's `imports`, by which a bundle for a platform without Node gets the counterparts in web/. */
function platformImports(dist, sources) {
  const choice = (onNode, onWeb) => {
    const [node, web] = [onNode, onWeb].map((file) => `${dist}/${file}`)
    const workers = (file) => ({ workerd: file, 'edge-light': file, worker: file })
    // Rollup says no more than `module` when it builds for Node.
    const others = { node: esmOf(node), browser: esmOf(web), module: esmOf(node), default: esmOf(web) }
    // CommonJS does not go by `browser`, which Jest's jsdom environment says although it runs on Node.
    const built = { require: { ...workers(web), default: node }, default: { ...workers(esmOf(web)), ...others } }
    // Bun builds a git dependency inside node_modules, where TypeScript does not find the source by itself.
    return sources ? { 'spillway-source': `${sources}/${onNode.replace('.js', '.ts')}`, ...built } : built
  }
  return {
    '#platform': choice('node/platform.js', 'web/platform.js'),
    '#node-only': choice('node/exports.js', 'web/without-node.js'),
  }
}

function rootManifest({ scripts }) {
  const entries = packages.flatMap(rootEntries)
  const typesBySubpath = entries
    .filter(([path]) => path !== '.')
    .map(([path, files]) => [path.slice(2), [typesOf(files)]])
  const peerDependencies = librariesIn('peerDependencies')
  return {
    exports: { ...sorted(entries), './package.json': './package.json' },
    imports: platformImports('./dist/core'),
    typesVersions: { '*': sorted(typesBySubpath) },
    // Spelled out, since the shell on Windows expands no `*`.
    scripts: { ...scripts, prepare: scripts.prepare.replace(/(?<=npm run build -- ).*/, paths.join(' ')) },
    dependencies: librariesIn('dependencies'),
    peerDependencies,
    peerDependenciesMeta: sorted(Object.keys(peerDependencies).map((name) => [name, { optional: true }])),
  }
}

/** A package's public entry points in the root package: the core's at the top, and the others under their folder's name. */
function rootEntries(found) {
  const { folder, manifest } = found
  const name = basename(folder)
  return Object.entries((hasEsm(found) ? withEsm(manifest) : manifest).exports)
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
