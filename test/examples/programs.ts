import { describe, test } from 'vitest'
import { onPath } from '../../scripts/tools.mjs'

/** `describe` for tests that run other programs. `body` gets their paths by name, for use inside tests and hooks. */
export function describeWith(names: string[], title: string, body: (paths: Record<string, string>) => void) {
  const paths = Object.fromEntries(names.map((name) => [name, onPath([name])]))
  const missing = names.filter((name) => !paths[name])
  const problem = missing.length > 0 ? `Install ${missing.join(' and ')}: not found on PATH.` : undefined
  return describeUnless(problem, title, () => body(paths))
}

/** `describe`, unless there is a `problem`. Then the tests are skipped with a notice, or under CI=true they fail. */
export function describeUnless(problem: string | undefined, title: string, body: () => void) {
  if (problem === undefined) return describe(title, body)
  if (process.env.CI === 'true') {
    return test(title, () => {
      throw new Error(problem)
    })
  }
  process.stderr.write(`SKIPPED: ${title}. ${problem}\n`)
  return describe.skip(title, body)
}
