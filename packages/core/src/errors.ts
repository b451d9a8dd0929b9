import { type Platform, platform } from './platform.js'

export type ErrorCode =
  | 'SPILLWAY_INVALID_OPTION'
  | 'SPILLWAY_UNKNOWN_OPTION'
  | 'SPILLWAY_INVALID_ARGUMENT'
  | 'SPILLWAY_NOT_SYNC'
  | 'SPILLWAY_STORE_DOWN'
  | 'SPILLWAY_QUEUE_FULL'
  | 'SPILLWAY_OVERLOADED'
  | 'SPILLWAY_CIRCUIT_OPEN'
  | 'SPILLWAY_WAIT_TOO_LONG'
  | 'SPILLWAY_LOOKUP_TIMEOUT'
  | 'SPILLWAY_NEVER_ADMITTED'
  | 'SPILLWAY_ADMIN_OFF'
  | 'SPILLWAY_TOO_MANY_OVERRIDES'

/** Everything that Spillway throws. Tell errors apart by `code`: the wording of a message may change. */
export class SpillwayError extends Error {
  override readonly name: string = 'SpillwayError'
  readonly code: ErrorCode
  /** With `SPILLWAY_CIRCUIT_OPEN` and `SPILLWAY_WAIT_TOO_LONG`: the least wait after which the call may pass. */
  declare readonly retryAfterMs?: number

  /** Also true of an error from another copy of the core. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass inherits this method
    if (this !== SpillwayError) return Function.prototype[Symbol.hasInstance].call(this, value)
    return platform.isError(value) && value.name === 'SpillwayError'
  }

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function invalidOption(option: string, value: unknown, remedy: string): SpillwayError {
  return new SpillwayError('SPILLWAY_INVALID_OPTION', `Option "${option}" cannot be ${show(value)}: ${remedy}.`)
}

export function invalidArgument(argument: string, value: unknown, remedy: string): SpillwayError {
  return new SpillwayError('SPILLWAY_INVALID_ARGUMENT', `The ${argument} cannot be ${show(value)}: ${remedy}.`)
}

export const show: Platform['show'] = platform.show

/** Whatever a user's callback threw, as one line. */
export function describe(thrown: unknown): string {
  return platform.isError(thrown) ? thrown.message : show(thrown)
}
