/** What a terminal would obey or hide: control codes, marks that turn text around, and line separators. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu
const LONGEST_TEXT = 256

/** Text with what is unprintable written as in JSON, such as `\u001b`. Its line feeds stay. */
export function escapeLines(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === '\n' ? character : codesOf(character)))
}

/** Text that a client may have chosen, as one printable line of bounded length. */
export function shown(text: string): string {
  return oneLine(cut(text))
}

export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, codesOf)
}

export function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text
}

export function codesOf(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}
