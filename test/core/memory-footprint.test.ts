import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { inMatrix } from '../tiers.ts'

const timeout = 90_000

/** Runs a program in a process of its own, where nothing else allocates, and returns what it printed. */
async function run(program, input = {}) {
  const path = fileURLToPath(new URL(`programs/${program}.mjs`, import.meta.url))
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', path, JSON.stringify(input)], {
    timeout,
  })
  return JSON.parse(stdout)
}

describe('the memory store', { timeout }, () => {
  // At a limit of 1 every one-off key has used its whole allowance too, so only the denial sets a client apart.
  test.each(
    inMatrix(
      { algorithm: 'token-bucket', limit: 10 },
      { algorithm: 'token-bucket', limit: 1 },
      { algorithm: 'fixed-window', limit: 1 },
      { algorithm: 'sliding-window', limit: 10 },
    ),
  )('stays flat and frees no denied client under two million one-off keys: %j', async (policy) => {
    const { early, late, freed } = await run('flood', policy)
    expect(freed).toBe(0)
    expect(late).toBeLessThan(early * 1.25)
    expect(late).toBeLessThan(50_000 * 600)
  })

  test.each(['token-bucket', ...inMatrix('sliding-window')])(
    'reuses the memory of expired %s keys',
    async (algorithm) => {
      const { rounds, lastKeyKept } = await run('expiry', { algorithm })
      expect(lastKeyKept).toBe(true)
      expect(rounds.at(-1)).toBeLessThan(rounds[0] * 2.5)
    },
  )

  test.each([
    ['a long key', 20_000],
    ['the long text that a short key was cut from', 40],
  ])('does not keep %s', async (_title, length) => {
    const { bytesPerKey, firstKeyKept } = await run('long-keys', { length })
    expect(firstKeyKept).toBe(true)
    expect(bytesPerKey).toBeLessThan(1000)
  })

  test('keeps no process alive', async () => {
    expect(await run('idle')).toEqual({ allowed: false })
  })
})

test.each([{}, { prefetch: true }])('a limiter takes a few kB until it is used: %j', { timeout }, async (options) => {
  expect((await run('unused-limiters', options)).bytesEach).toBeLessThan(10_000)
})
