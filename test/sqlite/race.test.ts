import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { contend } from '../stores/contend.ts'
import { raceParts } from '../stores/parts-race.ts'
import { testPrefetchRace } from '../stores/prefetch-race.ts'
import { testRace } from '../stores/race.ts'
import { timeout, useSqlite } from './fixture.ts'

const sqlite = useSqlite()
const connection = () => ({ library: 'sqlite', file: sqlite.file, timeout })

describe('four processes on a new file', () => {
  testRace({
    connection,
    store: sqlite.store,
    async expectNoSlots(name) {
      const limiter = createLimiter({ name, store: sqlite.store(), algorithm: 'concurrency', limit: 3 })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 3, degraded: false })
    },
  })
  testPrefetchRace(connection)

  test('use exactly what they admit of several limits', async () => {
    expect(await raceParts(connection(), sqlite.store())).toBe(150)
  }, 60_000)

  test('starve no process on a hot key, not even a slow one', async () => {
    await contend(connection(), sqlite.store(), [1, 64, 64, 64], { keys: 1, parts: 1, rounds: 5, slowMs: 25 })
  }, 60_000)
})

test('workers that are killed in a write lose nothing that they admitted, and block nobody', async () => {
  const options = { name: 'killed', algorithm: 'fixed-window', limit: 1e9, window: '1d' }
  const printed = [50, 200, 500].map(async (dieAtCommit) => {
    const program = new URL('programs/writer.mjs', import.meta.url).pathname
    const child = spawn(process.execPath, [program, JSON.stringify({ file: sqlite.file, options, dieAtCommit })])
    onTestFinished(() => void child.kill())
    const [dots, [, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')])
    expect(signal).toBe('SIGKILL')
    return dots
  })
  const dots = (await Promise.all(printed)).join('')
  expect(dots).toMatch(/^\.{700,}$/)
  const decision = await createLimiter({ store: sqlite.store(), ...options }).consume('key')
  expect(decision).toMatchObject({ degraded: false, policies: [{ used: dots.length + 1 }] })
}, 60_000)
