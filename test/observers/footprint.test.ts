import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { matrixTest } from '../tiers.ts'

const timeout = 90_000

async function run(program, ...input) {
  const path = fileURLToPath(new URL(`programs/${program}.mjs`, import.meta.url))
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', path, ...input], { timeout })
  return JSON.parse(stdout)
}

matrixTest('alerts stay few, small and counted when a million keys cross at once', { timeout }, async () => {
  const { early, late, atOnce, later } = await run('crowd')
  expect(atOnce).toBe(2)
  expect(later).toMatchObject([{ key: 'last', suppressed: 1_000_000 - 2 }])
  expect(late).toBeLessThan(early * 1.25)
  expect(late).toBeLessThan(15_000_000)
})

test.each([
  ['@spillway/core', []],
  ['@spillway/express', []],
  ['@spillway/core/opentelemetry', ['@opentelemetry/api']],
  // prom-client itself depends on the OpenTelemetry API.
  ['@spillway/core/prometheus', ['prom-client', '@opentelemetry/api']],
])('of the metrics libraries, %s loads %j', async (entry, libraries) => {
  expect(await run('loaded', entry)).toEqual(libraries)
})
