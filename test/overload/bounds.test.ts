import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { sampleSize } from '../tiers.js'

test('made-up paths and tenants take bounded memory, push out no real route, and are limited', async () => {
  const args = ['--expose-gc', 'programs/made-up-names.mjs', String(sampleSize(1_000_000))]
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, timeout: 80_000 })
  const result = JSON.parse(stdout)
  expect(result).toMatchObject({ keptReal: true, realHeld: 0, lateName: 'GET /late' })
  expect(result.grownMb).toBeLessThan(10)
  expect(result.lastWaitMs).toBeLessThan(100)
  expect(result.shareOfCapacity).toBeGreaterThan(0.85)
}, 90_000)
