import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createLimiter } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { epoch } from '../conformance/fixture.ts'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { scenarios } from './scenarios.mjs'

const sizes = [200, 4000]

/** Twenty times the history may lengthen a search, and no more. */
function expectFlat([short, long]) {
  for (const { remaining, expected } of [short, long]) expect(remaining).toBe(expected)
  expect(long.work).toBeLessThan(short.work * 5)
}

describe('in memory, work does not grow with history', () => {
  let results: Record<string, [object, object]>
  beforeAll(async () => {
    const program = fileURLToPath(new URL('count-steps.mjs', import.meta.url))
    const args = ['--random-seed=1', program, ...sizes.map(String)]
    results = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout)
  }, 120_000)

  test.each(Object.keys(scenarios))('%s', (name) => expectFlat(results[name]))
})

/** Adds up the values that a script's commands take, return and remove. One command can visit a whole key. */
const counting = (script) => `local real, work = redis, 0
local redis = setmetatable({ call = function(name, ...)
  local reply = real.call(name, ...)
  work = work + select('#', ...) + (type(reply) == 'table' and #reply or name:find('^ZREM') and reply or 1)
  return reply
end }, { __index = real })
local reply = (function() ${script} end)()
real.call('INCRBY', 'work', work)
return reply`

describeRedis('in Redis, work does not grow with history', () => {
  const redis = useRedis()
  beforeAll(() => {
    const { client } = redis
    const run = client.eval.bind(client)
    // Redis never sees the plain script, so the store sends its source each time.
    client.eval = (script, ...rest) => run(counting(script), ...rest)
  })

  function start(policy) {
    const clock = { now: epoch }
    const store = redis.store({ clock: () => clock.now })
    return { clock, limiter: createLimiter({ name: randomUUID(), ...policy, store }) }
  }

  test.each(Object.keys(scenarios))(
    '%s',
    async (name) => {
      const results = []
      for (const size of sizes) {
        const { calls, remaining: expected } = await scenarios[name](start, size)
        await redis.client.del('work')
        results.push({ expected, remaining: await calls(), work: Number(await redis.client.get('work')) })
      }
      expectFlat(results)
    },
    120_000,
  )
})
