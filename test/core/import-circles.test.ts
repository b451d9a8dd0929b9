import { readdirSync, readFileSync } from 'node:fs'
import { posix, sep } from 'node:path'
import { expect, test } from 'vitest'

/** Folders whose types still refer to each other in a circle. Take one off this list when it is untied, and add none. */
const TIED_BY_TYPES = ['core/src/admin/', 'core/src/stores/', 'redis/src/']

const packages = new URL('../../packages/', import.meta.url)
const sources = new Map(
  readdirSync(packages)
    .flatMap((name) =>
      readdirSync(new URL(`${name}/src/`, packages), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => `${name}/src/${file.replaceAll(sep, '/')}`),
    )
    .map((file) => [file, readFileSync(new URL(file, packages), 'utf8')]),
)

/** At least one circle for each group of files that import each other. */
function circlesIn(texts: Map<string, string>) {
  const circles: string[][] = []
  const done = new Set()
  function follow(file, path) {
    if (path.includes(file)) circles.push(path.slice(path.indexOf(file)))
    else if (!done.has(file)) {
      for (const [, name] of texts.get(file)?.matchAll(/\b(?:from |import |import\(|require\()'(\.[^']+)\.js'/g) ?? [])
        follow(posix.join(posix.dirname(file), `${name}.ts`), [...path, file])
      done.add(file)
    }
  }
  for (const file of texts.keys()) follow(file, [])
  return circles
}

test('a circle is found, even one of types', () => {
  const notes = 'core/src/http/notes.ts'
  const tied = new Map(sources).set(notes, "import type { Framework } from './framework.js'")
  expect(circlesIn(tied).map((circle) => circle.toSorted())).toContainEqual(['core/src/http/framework.ts', notes])
})

test('no file of any package loads itself through others', () => {
  const typeImports = /^(?:import|export) type \{[^}]*\} from .*/gm
  expect(circlesIn(new Map(Array.from(sources, ([file, text]) => [file, text.replace(typeImports, '')])))).toEqual([])
})

test('nor does it take types from itself through others', () => {
  const isKnown = (circle) => TIED_BY_TYPES.some((folder) => circle.every((file) => file.startsWith(folder)))
  expect(circlesIn(sources).filter((circle) => !isKnown(circle))).toEqual([])
})
