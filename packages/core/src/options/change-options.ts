import { invalidOption } from '../errors.js'

/** Who makes a change, and why. A limiter with `admin: true` keeps both in its history. */
export interface ChangeOptions {
  /** Up to 200 characters. It is not authenticated. */
  by?: string | undefined
  /** Up to 1,000 characters. */
  reason?: string | undefined
}

export const CHANGE_OPTIONS: readonly string[] = ['by', 'reason']

/** Blank text, as from a form's empty field, counts as none. */
export function checkChangeOptions({ by, reason }: ChangeOptions): ChangeOptions {
  return { by: boundedText('by', by, 200), reason: boundedText('reason', reason, 1000) }
}

/** Whether the caller has asked for a place in the history. */
export function isSigned({ by, reason }: ChangeOptions): boolean {
  return by !== undefined || reason !== undefined
}

function boundedText(option: string, value: unknown, longest: number): string | undefined {
  if (value === undefined) return undefined
  if (typeof value === 'string' && value.trim().length <= longest) return value.trim() || undefined
  throw invalidOption(option, value, `give text of up to ${longest} characters`)
}
