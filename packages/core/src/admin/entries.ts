import { describe } from '../errors.js'
import { platform } from '../platform.js'
import type { Entry } from '../stores/admin-backend.js'
import { warnOnce } from '../warnings.js'

/** An entry's id for any text. Hashed as UTF-16, because UTF-8 turns all lone surrogates into one character. */
export function idOf(text: string): string {
  return platform.sha256(text, 'utf16le').slice(0, 22)
}

/** Clients choose their keys. A longer one is cut, and ends in a digest that keeps it apart from others. */
export function shortened(key: string, length: number): string {
  // Joined, since a slice would keep the whole text in memory.
  return key.length <= length ? key : [...key.slice(0, length - 23), '…', idOf(key)].join('')
}

/** Anything may have written to the store. An entry that `check` refuses is left out, with one warning for each `subject`. */
export function parseEntries<Value>(
  entries: readonly Entry[] | undefined,
  subject: object,
  what: string,
  check: (value: never, entry: Entry) => Value,
): Value[] {
  return (entries ?? []).flatMap((entry) => {
    try {
      return [check(JSON.parse(entry.text) as never, entry)]
    } catch (error) {
      warnOnce(subject, 'SPILLWAY_BAD_ADMIN_DATA', `The store has ${what} that is ignored: ${describe(error)}`)
      return []
    }
  })
}

/** So that the store serves requests in between. */
export function* inBatches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += 250) yield items.slice(start, start + 250)
}
