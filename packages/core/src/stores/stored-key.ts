import { platform } from '../platform.js'

/** Keys that are short, and safe in a Redis hash tag and in a text column. */
const PLAIN_KEY = /^[\w.:@/-]{0,128}$/

/** A key as shared stores write it: itself if it is plain, and else its digest. Both formats depend on this. */
export function storedKey(key: string): string {
  // Hashed as UTF-16, because UTF-8 turns all lone surrogates into one character.
  return PLAIN_KEY.test(key) ? key : `#${platform.sha256(key, 'utf16le')}`
}
