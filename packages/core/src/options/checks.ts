import { invalidOption, SpillwayError } from '../errors.js'
import { PEER_OPTIONS } from './peer-options.js'

/** Refuses anything but an object of `known` options. `path` says where the object stands, as in `plans.free`. */
export function checkOptionNames(options: unknown, known: readonly string[], path = ''): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options) || options instanceof Promise) {
    throw invalidOption(path || 'options', options, `give an object with any of ${known.join(', ')}`)
  }
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || known.includes(option)) continue
    const meant = known.find((name) => fold(name) === fold(option))
    const remedy = meant ? `use "${meant}"` : (PEER_OPTIONS.get(option) ?? `the options here are ${known.join(', ')}`)
    throw new SpillwayError('SPILLWAY_UNKNOWN_OPTION', `Unknown option "${within(path, option)}": ${remedy}.`)
  }
}

export function within(path: string, option: string): string {
  return path ? `${path}.${option}` : option
}

/** Refuses each of `refused` that `options` sets. */
export function refuse(options: object, refused: readonly string[], remedy: string, path = ''): void {
  for (const [option, value] of Object.entries(options)) {
    if (value !== undefined && refused.includes(option)) throw invalidOption(within(path, option), value, remedy)
  }
}

/** The part of `options` that `names` covers. */
export function pick<Options extends object>(options: Options, names: readonly string[]): Partial<Options> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name))) as Partial<Options>
}

export function wholeNumber(option: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value + 0
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more, below 2^53` : `from ${least} to ${most}`
  const hint = typeof value === 'string' ? '; convert text with Number()' : ''
  throw invalidOption(option, value, `give a whole number ${range}${hint}`)
}

export function flag(option: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value
  throw invalidOption(option, value, 'give true or false')
}

export function optionalCallback<Callback>(option: string, value: Callback): Callback {
  if (value === undefined || typeof value === 'function') return value
  throw invalidOption(option, value, 'give a function')
}

/** A name that can stand in a header. */
export function printableName(option: string, value: unknown): string {
  if (typeof value === 'string' && /^[ -~]+$/.test(value) && value.trim() !== '') return value.trim()
  throw invalidOption(option, value, "give printable ASCII text, such as 'search'")
}

/** The choice that `value` spells, whatever its letter case and word separators. */
export function oneOf<Choice extends string>(option: string, value: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value) ?? choices.find((other) => spells(value, other))
  if (choice !== undefined) return choice
  throw invalidOption(option, value, `give one of ${choices.map((candidate) => `'${candidate}'`).join(', ')}`)
}

export function spells(value: unknown, word: string): boolean {
  return typeof value === 'string' && fold(value) === fold(word)
}

function fold(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '')
}
