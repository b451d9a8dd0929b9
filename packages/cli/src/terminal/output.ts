import { escapeLines } from './escape.js'

const warned = new Set<string>()

/** Writes results to standard output, with an empty line between paragraphs. */
export function print(paragraphs: readonly string[]): void {
  process.stdout.write(`${escapeLines(paragraphs.join('\n\n'))}\n`)
}

export function printJson(result: object): void {
  print([JSON.stringify(result, undefined, 2)])
}

/** Writes what is no result to standard error. */
export function note(message: string): void {
  process.stderr.write(`${escapeLines(message)}\n`)
}

/** Gives each warning once. */
export function warn(message: string): void {
  if (!warned.has(message)) note(`warning: ${message}`)
  warned.add(message)
}
