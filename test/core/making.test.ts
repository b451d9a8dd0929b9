import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'

test.each([false, true])(
  'making anything does no I/O, sets no timer and draws no random number, admin: %s',
  (admin) => {
    const program = fileURLToPath(new URL('programs/making.cjs', import.meta.url))
    const printed = execFileSync(process.execPath, [program, `${admin}`], { encoding: 'utf8' })
    const { whileMaking, beforeCalls, afterCalls } = JSON.parse(printed)
    expect(whileMaking).toEqual([])
    // On Node, the command must find a service that has had no call yet.
    expect(beforeCalls.length > 0).toBe(admin)
    // The spies see each kind of work.
    expect(afterCalls).toEqual(expect.arrayContaining(['timer', 'random', 'Redis', 'PostgreSQL', 'SQLite', 'custom']))
  },
)
