import { invalidOption } from '../errors.js'
import type { Decision } from '../limiter/decision.js'
import type { HeaderName, HeaderWriter } from './header-names.js'
import { fieldInteger } from './policy-header.js'

/** The names of one part's headers in the `'openai'` style. */
export interface PartHeaders {
  readonly limit: HeaderName
  readonly remaining: HeaderName
  readonly reset: HeaderName
}

export interface ShownPart {
  readonly headers: PartHeaders
  readonly decision: Decision
}

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/

/** What a limit without parts goes by. */
export const REQUESTS: PartHeaders = namesFor('requests')

/** Undefined if the part's name cannot stand in a header's. */
export function partHeaders(part: string): PartHeaders | undefined {
  return TOKEN.test(part) ? namesFor(part.toLowerCase()) : undefined
}

/** Refuses a part that cannot have headers of its own. */
export function checkHeaderName(part: string, parts: readonly string[]): void {
  if (!TOKEN.test(part)) {
    throw invalidOption('limits', part, "'openai' puts it in header names, so use letters, digits, '-' and '_'")
  }
  const first = parts.find((other) => other.toLowerCase() === part.toLowerCase())
  if (first !== part) {
    throw invalidOption('limits', part, `header names ignore letter case, so rename this part or "${first}"`)
  }
}

export function writePartHeaders<Response>(
  writer: HeaderWriter<Response>,
  response: Response,
  parts: readonly ShownPart[],
): void {
  const set = (writer.setPartHeader ?? writer.setHeader).bind(writer, response)
  for (const { headers, decision } of parts) {
    set(headers.limit, fieldInteger(decision.limit))
    set(headers.remaining, fieldInteger(decision.remaining))
    set(headers.reset, goDuration(decision.resetMs))
  }
}

function namesFor(part: string): PartHeaders {
  const header = (field: string): HeaderName => {
    const name = `x-ratelimit-${field}-${part}`
    return { name, lowerCase: name }
  }
  return { limit: header('limit'), remaining: header('remaining'), reset: header('reset') }
}

/** As Go prints a duration, which is what clients of this style parse. */
function goDuration(milliseconds: number): string {
  const whole = Math.min(Math.ceil(milliseconds), Number.MAX_SAFE_INTEGER)
  if (whole > 0 && whole < 1000) return `${whole}ms`
  const seconds = `${(whole % 60_000) / 1000}s`
  const minutes = Math.floor(whole / 60_000)
  if (minutes === 0) return seconds
  return minutes < 60 ? `${minutes}m${seconds}` : `${Math.floor(minutes / 60)}h${minutes % 60}m${seconds}`
}
