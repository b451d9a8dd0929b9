import { resolve, sep } from 'node:path'
import { SyntaxKind } from 'typescript/ast'
import { API, SymbolFlags } from 'typescript/sync'
import { afterAll, expect, test } from 'vitest'
import { packages, ROOT } from '../../scripts/packages.mjs'

/** Named in a signature and not exported. Take a name off this list when that is mended, and add none. */
const UNEXPORTED = [
  'fetch: Call',
  'fetch: Callback',
  'fetch: CoreOptions',
  'fetch: PartOptions',
  'fetch: ShedOptions',
  'fetch: Spread',
  'fetch: WithArguments',
]

const entriesOf = ({ entries }) =>
  Object.keys(entries).flatMap((name) => (/\/internal/.test(name) ? [] : entries[name].types))
const compiler = new API({ cwd: ROOT })
afterAll(() => compiler.close())
const { checker } = compiler.createProgram(packages.flatMap(entriesOf), {}).getProject()

const original = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
const modulesOf = (owner) => entriesOf(owner).map((file) => checker.getSymbolOfSourceFile(file))
const exportsOf = (owner) => modulesOf(owner).flatMap((module) => checker.getExportsOfModule(module).map(original))

/** Undefined for a type of the language, or of a framework. */
function ownerOf({ declarations: [{ path }] }) {
  return packages.find(({ folder }) =>
    resolve(path).toLowerCase().startsWith(`${folder}${sep}dist${sep}`.toLowerCase()),
  )
}

/** A user meets the members of a base type, or of what an alias stands for, but has no need of its name. */
function isBase(node) {
  const { parent } = node
  if (parent.kind === SyntaxKind.HeritageClause || parent.kind === SyntaxKind.TypeAliasDeclaration) return true
  return parent.typeName?.text === 'Omit' && isBase(parent)
}

/** Each type that a package's public declarations name and that it does not export, as "package: type". */
function unexportedTypes() {
  const exported = new Map(packages.map((owner) => [owner, new Set(exportsOf(owner))]))
  const reached = new Set([...packages.flatMap(modulesOf), ...packages.flatMap(exportsOf)])
  const missing = new Set<string>()
  function visit(node, owner) {
    // A member under a private symbol is out of users' reach, and a type parameter's default is never written.
    if (node.name?.kind === SyntaxKind.ComputedPropertyName || node === node.parent?.defaultType) return
    const name = node.kind === SyntaxKind.ExpressionWithTypeArguments ? node.expression : node.typeName
    const type = name && original(checker.getSymbolAtLocation(name))
    if (type?.declarations.length > 0 && !(type.flags & SymbolFlags.TypeParameter) && ownerOf(type)) {
      if (isBase(node)) reached.add(type)
      else if (!exported.get(owner).has(type)) missing.add(`${owner.manifest.name.split('/')[1]}: ${type.name}`)
    }
    node.forEachChild((child) => visit(child, owner))
  }
  for (const symbol of reached)
    for (const declaration of symbol.declarations) visit(declaration.resolve(), ownerOf(symbol))
  return [...missing].sort()
}

test('each package exports the types that its public signatures name', () => {
  expect(unexportedTypes()).toEqual(UNEXPORTED)
})
