// Output that names every client can be larger than the heap. So it is made in pieces, and written as it is made.
import { escapeLines } from './escape.js'

const BATCH_LENGTH = 2 ** 15

/** Joins small pieces, so that there are few writes. */
export function* inBatches(pieces: Iterable<string>): Generator<string> {
  let batch = ''
  for (const piece of pieces) {
    batch += piece
    if (batch.length < BATCH_LENGTH) continue
    yield batch
    batch = ''
  }
  yield batch
}

/** Writes to standard output, no faster than it is read. Each paragraph is text, or its lines. */
export function printLong(paragraphs: readonly (string | Iterable<string>)[]): Promise<void> {
  function* pieces(): Generator<string> {
    for (const [index, paragraph] of paragraphs.entries()) {
      if (index > 0) yield '\n'
      for (const line of typeof paragraph === 'string' ? [paragraph] : paragraph) yield `${line}\n`
    }
  }
  return write(pieces())
}

/** Prints plain data, in which any iterable is an array. */
export function printLongJson(result: object): Promise<void> {
  return write(json(result, '', '\n'))
}

async function write(pieces: Iterable<string>): Promise<void> {
  for (const batch of inBatches(pieces)) {
    const error = await new Promise((resolve) => process.stdout.write(escapeLines(batch), resolve))
    if (error) return
  }
}

function* json(value: unknown, indent: string, end = ''): Generator<string> {
  const inner = `${indent}  `
  let count = 0
  if (isObject(value) && Symbol.iterator in value) {
    for (const item of value as Iterable<unknown>) {
      yield `${count++ === 0 ? '[' : ','}\n${inner}`
      yield* json(item, inner)
    }
    yield count === 0 ? `[]${end}` : `\n${indent}]${end}`
  } else if (isObject(value) && Object.values(value).some(isObject)) {
    for (const [name, item] of Object.entries(value)) {
      if (item === undefined) continue
      yield `${count++ === 0 ? '{' : ','}\n${inner}${JSON.stringify(name)}: `
      yield* json(item, inner)
    }
    yield `\n${indent}}${end}`
  } else {
    yield JSON.stringify(value, undefined, 2).replaceAll('\n', `\n${indent}`) + end
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
