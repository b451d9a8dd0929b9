import { type Meaning, meaningsOfNames, plainName } from './field-names.js'
import type { Wanted } from './format.js'
import type { Fields } from './named-fields.js'
import { present } from './text.js'

export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const MOST_CACHED_NAMES = 2000
const LONGEST_NAME = 200
const DEEPEST = 8

/** Walks only into objects whose path starts a name that is looked for. */
export class FieldFinder {
  readonly #meanings: ReadonlyMap<string, readonly Meaning[]>
  readonly #prefixes = new Set<string>()
  readonly #plainNames = new Map<string, string>()

  constructor(wanted: Wanted) {
    this.#meanings = meaningsOfNames(wanted)
    for (const name of this.#meanings.keys()) {
      for (let length = 1; length < name.length; length++) this.#prefixes.add(name.slice(0, length))
    }
  }

  fieldsOf(record: JsonObject, fields: Fields = {}, prefix = '', depth = 0): Fields {
    for (const name in record) {
      if (name.length > LONGEST_NAME) continue
      const path = prefix + this.#plain(name)
      const value = record[name]
      if (isObject(value)) {
        if (depth < DEEPEST && this.#prefixes.has(path)) this.fieldsOf(value, fields, path, depth + 1)
        continue
      }
      const meanings = this.#meanings.get(path)
      const text = meanings && textOf(value)
      if (!meanings || text === undefined) continue
      for (const meaning of meanings) {
        const best = fields[meaning.role]
        if (!best || meaning.rank < best.meaning.rank) fields[meaning.role] = { meaning, value: text }
      }
    }
    return fields
  }

  #plain(name: string): string {
    let plain = this.#plainNames.get(name)
    if (plain === undefined) {
      if (this.#plainNames.size >= MOST_CACHED_NAMES) this.#plainNames.clear()
      plain = plainName(name)
      this.#plainNames.set(name, plain)
    }
    return plain
  }
}

/** Caddy gives each header as a list. */
function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return present(value.filter((item) => typeof item === 'string').join(', '))
  return typeof value === 'string' ? present(value) : typeof value === 'number' ? String(value) : undefined
}
