import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'

const timeout = 60_000
const program = fileURLToPath(new URL('programs/workers.mjs', import.meta.url))
const warned = [{ code: 'SPILLWAY_NOT_SHARED', message: expect.stringMatching(/"api".*redisStore/) }]

/** The warnings of each worker. */
async function run(name, workers, variables = {}) {
  const options = { timeout, env: { ...process.env, ...variables } }
  return JSON.parse((await promisify(execFile)(process.execPath, [program, name, String(workers)], options)).stdout)
}

describe('a memory store in a worker', { timeout }, () => {
  test('warns once in each of four workers, however many limiters they have', async () => {
    expect(await run('limiters', 4)).toEqual([warned, warned, warned, warned])
  })

  test.each(['a given memory store', 'rateLimit', 'bandwidth'])('warns for %s', async (name) => {
    expect(await run(name, 1)).toEqual([warned])
  })

  test.each(['a shared store', 'a given fallback', 'API keys', 'alerts', 'connections', 'an unused memory store'])(
    'is quiet for %s',
    async (name) => {
      expect(await run(name, 1)).toEqual([[]])
    },
  )

  test("warns in a second instance of PM2's fork mode", async () => {
    expect(await run('limiters', 0, { NODE_APP_INSTANCE: '1' })).toEqual([warned])
  })

  test.each([{}, { NODE_APP_INSTANCE: '0' }])('is quiet in a lone process, with %j', async (variables) => {
    expect(await run('limiters', 0, variables)).toEqual([[]])
  })
})
