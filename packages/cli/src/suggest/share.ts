import { Mistake } from '../mistake.js'

/** An exact fraction. In floating point, 29% of 100 clients would be 28. */
export interface Share {
  readonly numerator: bigint
  readonly denominator: bigint
}

/** Reads `--deny-clients`: a percentage below 100, or 0. */
export function readShare(written: string): Share {
  const refusal = (remedy: string): Mistake => new Mistake(`--deny-clients cannot be '${written}': ${remedy}.`)
  const match = /^(?=[.,]?\d)(\d*)(?:[.,](\d+))?\s*(%|per ?cent)?$/i.exec(written.trim())
  if (match === null) throw refusal('give a percentage, such as 1% or 0.5%, or 0')
  const [, whole, decimals = '', percent] = match
  const numerator = BigInt(whole + decimals)
  const denominator = 100n * 10n ** BigInt(decimals.length)
  if (percent === undefined && numerator > 0n) {
    throw refusal('it could be a percentage, a fraction or a number of clients; give a percentage, such as 1% or 0.5%')
  }
  if (numerator >= denominator) throw refusal('even a limit of 0 would do; give less than 100%')
  return { numerator, denominator }
}

/** Rounded down. */
export function shareOf({ numerator, denominator }: Share, whole: number): number {
  return Number((BigInt(whole) * numerator) / denominator)
}
