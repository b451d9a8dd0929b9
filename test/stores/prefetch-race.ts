import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { answersOf, startInstances, stopInstances } from './instances.ts'

const limit = 10_000
// The last two stop early, and leave their batches unspent.
const traffic = [
  { callers: 16, calls: limit, cost: 1 },
  { callers: 1, calls: limit, cost: 3 },
  { callers: 4, calls: 150, cost: 2 },
  { callers: 1, calls: 40, cost: 1 },
]

/** Four processes with `prefetch` on one server. `connection(index)` tells each how to reach it. */
export function testPrefetchRace(connection) {
  describe('four processes with uneven traffic', () => {
    let children = []
    beforeAll(async () => {
      const settings = traffic.map((_, index) => connection(index))
      children = await startInstances('prefetching.mjs', settings)
    })
    afterAll(() => stopInstances(children))

    test.each(['token-bucket', 'fixed-window'])(
      'never admit more than a %s allows, and admit all of it once their batches are back',
      async (algorithm) => {
        // No whole unit comes back in the time that this takes.
        const options = { name: randomUUID(), algorithm, limit, window: '365d' }
        const total = { admitted: 0, fromBatches: 0, degraded: 0 }
        async function round() {
          for (const [index, child] of children.entries()) child.send({ options, ...traffic[index] })
          for (const report of await answersOf(children)) for (const field in total) total[field] += report[field]
          expect(total.admitted).toBeLessThanOrEqual(limit)
        }

        const deadline = Date.now() + 40_000
        do await sleep(50).then(round)
        while (total.admitted < limit && Date.now() < deadline)
        // By now a refund too many would have come back too.
        await sleep(1200).then(round)
        expect(total).toMatchObject({ admitted: limit, degraded: 0 })
        expect(total.fromBatches).toBeGreaterThan(limit / 4)
      },
      60_000,
    )
  })
}
