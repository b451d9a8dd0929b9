import type { Clues, Format } from './format.js'

/** Tells one message from another. What follows it often differs from request to request. */
const FIRST_WORD = /(?<!\S)[A-Za-z][a-z_.]{1,30}(?![^\s:])/

/** What the lines that are counted or skipped together have in common. */
export interface Kind {
  readonly format: Format
  /** Kinds of one family may be one logger's lines, with more or fewer fields. */
  readonly family: string
  readonly source: string
  readonly shape: string | undefined
  readonly isLoose: boolean
  readonly isTrouble: boolean
  /** Whether it gives whole URLs, as an app does for its own calls to other services. */
  readonly hasOrigins: boolean
}

export function kindOf(clues: Clues, source: string): Kind {
  const { format, layout, shape, isTrouble = false } = clues
  const family = familyOf(clues)
  return { format, family, source, shape, isLoose: layout !== undefined, isTrouble, hasOrigins: hasOrigin(clues) }
}

/** `inDetail` also tells apart services, messages, and the statuses of errors. Those have no bound of their own. */
export function nameOfKind(clues: Clues, source: string, inDetail: boolean): string {
  const { format, shape, isTrouble, status, id, message = '' } = clues
  if (shape === undefined && source === '') return format.name
  const name = `${familyOf(clues)} ${shape} ${isTrouble}`
  if (!inDetail) return name
  return `${name} ${source} ${isTrouble ? status : ''} ${id === undefined ? FIRST_WORD.exec(message)?.[0] : ''}`
}

function familyOf(clues: Clues): string {
  return `${clues.format.name} ${clues.layout} ${hasOrigin(clues)}`
}

/** Only an app's messages are judged. An access log has only incoming requests, whatever their targets are. */
function hasOrigin({ message, layout, target }: Clues): boolean {
  return (message ?? layout) !== undefined && target !== undefined && /^https?:/.test(target)
}
