import { readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { posix, sep } from 'node:path'
import { expect, test } from 'vitest'

/** A folder imports only from the rows below its own. The loose files, '.', serve every row. */
const ROWS = [
  ['node', 'web'],
  ['http'],
  ['overload', 'observers'],
  ['limiter'],
  ['admin'],
  ['stores'],
  ['accounting'],
  ['policies', 'addresses'],
  ['options'],
  ['algorithms'],
  ['.'],
]
const ENTRY_POINTS = [
  'client.ts',
  'index.ts',
  'internal.ts',
  'node-only.ts',
  'rows.ts',
  'shared-store.ts',
  'testing.ts',
  'web.ts',
]

const source = new URL('../../packages/core/src/', import.meta.url)
const files = readdirSync(source, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'))

/** What each file imports: other files by their path from `source`, and packages by name. */
function readImports({ types }) {
  return new Map(
    files.map((file) => {
      const text = readFileSync(new URL(file, source), 'utf8')
      const code = types ? text : text.replace(/^(?:import|export) type \{[^}]*\} from .*/gm, '')
      const found = code.matchAll(/\b(?:from |import |import\(|require\()'([^']+)'/g)
      const resolve = (name) => (name[0] === '.' ? posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts') : name)
      return [file, Array.from(found, ([, name]) => resolve(name))]
    }),
  )
}

const imports = readImports({ types: true })
const edges = [...imports].flatMap(([file, names]) => names.map((name) => [file, name]))

const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : '.')
const rowOf = (file) => (ENTRY_POINTS.includes(file) ? -1 : ROWS.findIndex((row) => row.includes(folderOf(file))))

test('every folder has a row, and its imports are found', () => {
  expect(files.filter((file) => rowOf(file) === -1).sort()).toEqual(ENTRY_POINTS)
  expect(imports.get('http/meter.ts')).toContain('limiter/engine.ts')
})

test('a folder imports only from those below it', () => {
  const across = edges.filter(([file, name]) => imports.has(name) && folderOf(file) !== folderOf(name))
  const upward = across.filter(([file, name]) => rowOf(name) <= rowOf(file)).map((edge) => edge.join(' to '))
  // A store brings the code of `admin` with it, for the sake of bundles.
  expect([...new Set(upward)]).toEqual(['stores/admin-host.ts to admin/admin.ts'])
})

test("only node/ imports Node's modules", () => {
  expect(edges.filter(([file, name]) => isBuiltin(name) && folderOf(file) !== 'node')).toEqual([])
})

test("only node/ uses Node's globals", () => {
  const ofNode =
    /(?<!\w\.)\b(?:Buffer|process|setImmediate|clearImmediate|NodeJS|__dirname|__filename)\b|\.(?:un)?ref\(\)/g
  const commentOrText = /\/\*[\s\S]*?\*\/|\/\/.*|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`[^`]*`/g
  const placeholdersOf = (text) => text.match(/\$\{[^}]*/g)?.join() ?? ''
  const uses = files.flatMap((file) => {
    const code = readFileSync(new URL(file, source), 'utf8').replace(commentOrText, placeholdersOf)
    return Array.from(code.matchAll(ofNode), ([name]) => [file, name])
  })
  expect(uses).toContainEqual(['node/platform.ts', 'setImmediate'])
  expect(uses.filter(([file]) => folderOf(file) !== 'node')).toEqual([])
})

test('only its own entry point leads to web/, so other adapters do not load it', () => {
  const importers = edges.filter(([file, name]) => folderOf(name) === 'web' && folderOf(file) !== 'web')
  expect([...new Set(importers.map(([file]) => file))]).toEqual(['web.ts'])
})
