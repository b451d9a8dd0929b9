import { SpillwayError } from '@spillway/core'
import { expect } from 'vitest'

/** Expects `action` to throw a SpillwayError with this code, whose message has each of `mentions`. */
export function expectThrown(action: () => unknown, code: string, mentions: (string | RegExp)[] = []) {
  let error: unknown
  try {
    action()
  } catch (thrown) {
    error = thrown
  }
  expect(error).toBeInstanceOf(SpillwayError)
  expect(error.code).toBe(code)
  for (const mention of mentions) expect(error.message).toMatch(mention)
}
