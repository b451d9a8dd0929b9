import { describe, show } from '../../errors.js'
import { platform } from '../../platform.js'
import type { StoreBackend } from '../custom/custom-store.js'
import { answerWithin, Silence } from './waiting.js'

/** Under the five seconds that test runners give a test by default, so that the user sees this error and not theirs. */
const PATIENCE_SECONDS = 4
const ROW_LIFE_MS = 120_000

/** A function returned the wrong type, whatever the trial was. */
export class WrongType extends Error {}

/** The backend under trial. Each call ends in time, and gives the right type or an error that says why not. */
export class Subject {
  readonly #backend: StoreBackend

  constructor(backend: StoreBackend) {
    this.#backend = backend
  }

  newKey(): string {
    return `spillway-check:${platform.randomUUID()}`
  }

  async read(key: string): Promise<string | undefined> {
    const text = (await this.#call('read', () => this.#backend.read(key))) ?? undefined
    if (text === undefined || typeof text === 'string') return text
    throw new WrongType(
      `"read" returned ${show(text)}. Return the stored text as a string, or undefined or null if there is none.`,
    )
  }

  async swap(key: string, expected: string | undefined, next: string, lifeMs: number = ROW_LIFE_MS): Promise<boolean> {
    const swapped = await this.#call('swap', () => this.#backend.swap(key, expected, next, Date.now() + lifeMs))
    if (typeof swapped === 'boolean') return swapped
    throw new WrongType(
      `"swap" returned ${show(swapped)}. Return a boolean: true if it stored the text, or else false.`,
    )
  }

  /** Makes a row, and throws unless it reads back whole. */
  async insert(key: string, text: string): Promise<void> {
    if (!(await this.swap(key, undefined, text))) throw new Error('"swap" returned false for a key that had no row')
    await this.expect(key, text)
  }

  /** Changes a row, and throws unless it reads back whole. */
  async replace(key: string, expected: string, next: string): Promise<void> {
    if (!(await this.swap(key, expected, next))) throw new Error('"swap" returned false though "expected" was there')
    await this.expect(key, next)
  }

  async expect(key: string, text: string | undefined): Promise<void> {
    const found = await this.read(key)
    if (found !== text) throw new Error(`"read" gave ${named(found)} in place of ${named(text)}`)
  }

  async #call(name: string, call: () => unknown): Promise<unknown> {
    try {
      return await answerWithin(PATIENCE_SECONDS, name, call)
    } catch (cause) {
      if (cause instanceof Silence) throw cause
      // A host with several addresses fails with one error for each, and no message of its own.
      const reason = describe(cause) || describe((cause as AggregateError).errors?.[0] ?? String(cause))
      throw new Error(`"${name}" threw: ${reason.slice(0, 300)}`, { cause })
    }
  }
}

function named(text: string | undefined): string {
  if (text === undefined) return 'nothing'
  return text.length > 80 ? `a text of ${text.length} characters` : `<${text}>`
}
