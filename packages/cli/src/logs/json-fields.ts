import { type Meaning, meaningFinder } from './field-names.js'
import type { Wanted } from './format.js'
import { type Fields, offer } from './named-fields.js'
import { isObject, type NamedValues } from './records.js'
import { detached, present } from './text.js'

const MOST_CACHED_NAMES = 5000
const LONGEST_NAME = 200
const DEEPEST = 8
const ESCAPE = 0x1b

/** A field that has been met, so that its name is worked out once. */
interface Place {
  readonly path: string
  readonly meanings: readonly Meaning[]
  readonly inside: Map<string, Place>
}

/** Finds the fields of a record, at any depth. */
export class FieldFinder {
  readonly #meaningsOf: (path: string) => Meaning[]
  readonly #top: Place = { path: '', meanings: [], inside: new Map() }
  #cached = 0

  constructor(wanted: Wanted) {
    this.#meaningsOf = meaningFinder(wanted)
  }

  fieldsOf(record: NamedValues, fields: Fields = {}, parent = this.#top, depth = 0): Fields {
    for (const name in record) {
      if (name.length > LONGEST_NAME) continue
      const place = parent.inside.get(name) ?? this.#meet(parent, detached(name))
      const value = record[name]
      if (isObject(value)) {
        if (depth < DEEPEST) this.fieldsOf(value, fields, place, depth + 1)
      } else if (place.meanings.length > 0) {
        const text = textOf(value)
        if (text !== undefined) for (const meaning of place.meanings) offer(fields, meaning, text)
      }
    }
    return fields
  }

  #meet(parent: Place, name: string): Place {
    if (++this.#cached % MOST_CACHED_NAMES === 0) this.#top.inside.clear()
    const path = parent.path ? `${parent.path}.${name}` : name
    const place = { path, meanings: this.#meaningsOf(path), inside: new Map() }
    parent.inside.set(name, place)
    return place
  }
}

/** The names of all its fields, with dots between their levels. */
export function namesIn(record: NamedValues, depth = 0): string[] {
  return Object.entries(record).flatMap(([name, value]) =>
    isObject(value) && depth < DEEPEST ? namesIn(value, depth + 1).map((inner) => `${name}.${inner}`) : name,
  )
}

/** Caddy gives each header as a list, and journald gives a message with colour codes as a list of bytes. */
function textOf(value: unknown): string | undefined {
  if (Array.isArray(value) && typeof value[0] === 'number' && value.includes(ESCAPE))
    return Buffer.from(value.map((byte) => (typeof byte === 'number' ? byte : 0))).toString()
  if (Array.isArray(value)) return present(value.filter((item) => typeof item === 'string').join(', '))
  return typeof value === 'string' ? present(value) : typeof value === 'number' ? String(value) : undefined
}
