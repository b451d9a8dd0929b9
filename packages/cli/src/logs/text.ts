/** A copy that does not keep its source alive. V8's substrings point into the whole chunk that they were cut from. */
export function detached(text: string): string {
  return Buffer.from(text).toString()
}

/** Text from a log, made short and safe enough for a message. */
export function quoted(text: string, longest = 160): string {
  const short = text.length > longest ? `${text.slice(0, longest)}…` : text
  return `"${short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}"`
}

/** Logs write "-" for a value that they lack. */
export function present(value: string | undefined): string | undefined {
  const text = value?.trim()
  return text === '' || text === '-' ? undefined : text
}

/** Whether the text before a message names a level of warning or worse. */
export function tellsOfTrouble(prefix: string): boolean {
  return /\b(?:warn(?:ing)?|error|fatal|crit)\b(?!\.log)/i.test(prefix)
}
