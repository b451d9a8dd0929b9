// The script's argument is ASCII, as lua/batch.lua reads it. Bytes would take clients several times as long to write.

/** The longest that JavaScript writes a number. */
const LISTED_WIDTH = 24

/** A number below 128, or a flag, as one character. */
export function small(value: number | boolean): string {
  return String.fromCharCode(Number(value))
}

/** Numbers of one width, so that the script can read any of them alone. */
export function listed(numbers: readonly number[]): string {
  let text = ''
  for (const number of numbers) text += String(number).padEnd(LISTED_WIDTH)
  return text
}
