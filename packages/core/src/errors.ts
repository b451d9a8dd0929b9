import { type Platform, platform } from './platform.js'

export type ErrorCode =
  | 'SPILLWAY_INVALID_OPTION'
  | 'SPILLWAY_UNKNOWN_OPTION'
  | 'SPILLWAY_INVALID_ARGUMENT'
  | 'SPILLWAY_NOT_SYNC'
  | 'SPILLWAY_STORE_DOWN'
  | 'SPILLWAY_QUEUE_FULL'
  | 'SPILLWAY_OVERLOADED'
  | 'SPILLWAY_LOOKUP_TIMEOUT'
  | 'SPILLWAY_NEVER_ADMITTED'
  | 'SPILLWAY_ADMIN_OFF'
  | 'SPILLWAY_TOO_MANY_OVERRIDES'

/** Everything that Spillway throws. Tell errors apart by `code`: the wording of a message may change. */
export class SpillwayError extends Error {
  override readonly name: string = 'SpillwayError'
  readonly code: ErrorCode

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
