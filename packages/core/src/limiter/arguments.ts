import { invalidArgument } from '../errors.js'

export function checkKey(key: unknown): string {
  if (typeof key === 'string') return key
  throw invalidArgument('key', key, 'give a string')
}

export function checkCost(cost: unknown): number {
  if (Number.isSafeInteger(cost) && (cost as number) >= 0) return cost as number
  throw invalidArgument('cost', cost, 'give a whole number of 0 or more')
}

/** Catches `consume(key, 5)` and `{ points: 5 }`, which would otherwise cost 1 without a word. */
export function checkCallOptions(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalidArgument('options', options, `give an object with any of ${known.join(', ')}`)
  }
  for (const option in options) {
    if (!known.includes(option)) throw invalidArgument('option', option, `this call takes ${known.join(', ')}`)
  }
}
