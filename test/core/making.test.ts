import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'

test('making any store, limiter or middleware does no I/O, sets no timer and draws no random number', () => {
  const program = fileURLToPath(new URL('programs/making.cjs', import.meta.url))
  const { whileMaking, afterCalls } = JSON.parse(execFileSync(process.execPath, [program], { encoding: 'utf8' }))
  expect(whileMaking).toEqual([])
  // The spies see each kind of work.
  expect(afterCalls).toEqual(expect.arrayContaining(['timer', 'random', 'Redis', 'PostgreSQL', 'SQLite', 'custom']))
})
