import { invalidOption } from '../errors.js'
import { type Duration, quietDuration } from '../options/duration.js'

/** A list in `blockFor`, checked. */
export interface Lockouts {
  /** How long a key's first lockout lasts, its second, and so on. The last repeats. */
  readonly lengths: readonly number[]
  readonly forgetAfter: number
}

export interface BlockTerms {
  /** How long a denial blocks the key; 0 for not at all. With `lockouts`, the first of its lengths. */
  readonly blockFor: number
  readonly lockouts: Lockouts | undefined
}

/** The list goes to a shared store with each batch of calls. */
const MOST_LENGTHS = 100
const EXAMPLE = "['1m', '5m', '1h']"

/** `at` says where an option stands, for errors. */
export function compileBlockFor(
  { blockFor = 0, forgetAfter }: { blockFor?: Duration | readonly Duration[] | undefined; forgetAfter?: unknown },
  at: (option: string) => string,
): BlockTerms {
  if (typeof blockFor === 'string' && /[a-z]\s*[,;]/i.test(blockFor)) {
    throw invalidOption(at('blockFor'), blockFor, `give one duration, or a list such as ${EXAMPLE}`)
  }
  if (!Array.isArray(blockFor)) {
    if (forgetAfter === undefined) return { blockFor: quietDuration(at('blockFor'), blockFor, 0), lockouts: undefined }
    throw invalidOption(at('forgetAfter'), forgetAfter, `give "blockFor" a list, such as ${EXAMPLE}, or remove it`)
  }
  if (blockFor.length === 0 || blockFor.length > MOST_LENGTHS) {
    throw invalidOption(at('blockFor'), blockFor, `give 1 to ${MOST_LENGTHS} durations, such as ${EXAMPLE}`)
  }
  const lengths = Array.from(blockFor, (length, index) => quietDuration(at(`blockFor[${index}]`), length))
  const lockouts = {
    lengths,
    forgetAfter: quietDuration(at('forgetAfter'), forgetAfter === undefined ? '1d' : forgetAfter),
  }
  return { blockFor: lengths[0], lockouts }
}

/** Whether any of the rules has a list in `blockFor`. */
export function hasLockouts(rules: readonly BlockTerms[]): boolean {
  return rules.some(({ lockouts }) => lockouts !== undefined)
}
