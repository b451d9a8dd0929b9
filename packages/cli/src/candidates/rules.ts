import { createLimiter, type Policy, SpillwayError } from '@spillway/core'
import { engineOf, type Rule } from '@spillway/core/internal'
import { Mistake } from '../mistake.js'

const NO_CONCURRENCY =
  "A 'concurrency' policy cannot be replayed: it counts the requests in progress, and a replay knows only when each " +
  'one started. Choose an algorithm that limits a rate.'

/** The policies as the limiter understands them, with their defaults filled in. */
export function rulesOf(policies: readonly Policy[]): readonly Rule[] {
  return engineOf(createLimiter({ policies })).plans.base.rules
}

/** Refuses what cannot be replayed. `reword` puts the library's message in terms of what the user wrote. */
export function checkPolicies(policies: readonly Policy[], reword: (message: string) => string): void {
  if (policies.some(({ algorithm }) => /^\s*concurrency\s*$/i.test(String(algorithm)))) {
    throw new Mistake(reword(NO_CONCURRENCY))
  }
  try {
    // The limiter blames `anchor` or `timeZone` for a misspelt period, so it first sees the windows without them.
    rulesOf(policies.map(({ anchor, timeZone, ...rest }) => rest))
    rulesOf(policies)
  } catch (error) {
    if (!(error instanceof SpillwayError)) throw error
    throw new Mistake(reword(error.message.replace(/; convert text with Number\(\)|, 'concurrency'/g, '')))
  }
}
