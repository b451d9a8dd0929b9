import { createRequire } from 'node:module'
import { API } from 'typescript/sync'
import { afterAll, describe, expect, test } from 'vitest'
import { packages, ROOT, umbrella } from '../../scripts/packages.mjs'
import listed from './public-exports.json' with { type: 'json' }

const require = createRequire(import.meta.url)
const entries = Object.fromEntries(
  [...packages, umbrella].flatMap((p) => Object.entries(p.entries)).filter(([name]) => !name.includes('/internal')),
)

const compiler = new API({ cwd: ROOT })
afterAll(() => compiler.close())
const declarations = Object.values(entries).map(({ types }) => types)
const { checker } = compiler.createProgram(declarations, {}).getProject()

function declaredNames(file: string) {
  return checker.getExportsOfModule(checker.getSymbolOfSourceFile(file)).map(({ name }) => name)
}

test('every public entry point is listed', () => {
  expect(Object.keys(entries).sort()).toEqual(listed.flatMap(({ from }) => from).sort())
})

describe.each(listed.flatMap(({ from, ...names }) => from.map((entry) => [entry, names])))('%s', (entry, names) => {
  test('exports exactly the listed values', () => {
    expect(Object.keys(require(entries[entry].script)).sort()).toEqual(names.values.toSorted())
  })

  test('declares exactly the listed values and types', () => {
    expect(declaredNames(entries[entry].types).sort()).toEqual([...names.values, ...names.types].sort())
  })
})

test.each(['dependencies', 'peerDependencies'])('the umbrella has the %s of the packages it holds', (field) => {
  const needed = packages
    .flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))
    .filter(([name]) => !name.startsWith('@spillway/'))
    .map((pair) => pair.join('@'))
  expect(new Set(Object.entries(umbrella.manifest[field]).map((pair) => pair.join('@')))).toEqual(new Set(needed))
})
