import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { from } from '../../http/client.ts'
import { frameworks } from '../../http/frameworks.ts'
import { captureWarnings } from '../../http/warnings.ts'
import { describeRedis } from '../servers.ts'
import { instance, ownRedis, patience, policy, untilShared } from './instance.ts'
import { libraries } from './libraries.ts'
import { frozen, killed } from './outages.ts'

const ADDRESSES = ['192.0.2.1', '192.0.2.2', '192.0.2.3']
/** For each address. A kill can lose the reply to each of them. */
const IN_FLIGHT = 3

const schedule = (outages, seed) =>
  fc.sample(
    fc.record({
      outage: fc.constantFrom(...outages),
      lastsMs: fc.integer({ min: 50, max: 600 }),
      calmMs: fc.integer({ min: 50, max: 400 }),
    }),
    { seed, numRuns: 6, unbiased: true },
  )

describeRedis('requests that only succeed, under count: failures', () => {
  test.each(
    libraries.flatMap((library, index) => [
      { library, fate: 'frozen', events: schedule([frozen], index + 1) },
      { library, fate: 'frozen, killed and restarted', events: schedule([frozen, killed], index + 21) },
    ]),
  )(
    'lock nobody out while Redis is $fate at random, through $library.name',
    async ({ library, fate, events }) => {
      captureWarnings()
      const kills = events.filter(({ outage }) => outage === killed).length
      expect(kills > 0).toBe(fate.includes('killed'))
      const server = await ownRedis({ args: ['--appendonly', 'yes', '--appendfsync', 'always'] })
      const { client } = await instance(library.single(server.port))
      const mostLost = kills * IN_FLIGHT
      const limit = mostLost + 4 * IN_FLIGHT
      const store = redisStore({ client, timeout: 150 })
      const limiter = createLimiter({ ...policy, limit, blockFor: '15m', name: 'login', store })
      const app = await frameworks[0].start({ trust: 'one-hop', limiters: [{ limiter, count: 'failures' }] })

      const statuses = new Set()
      let running = true
      const clients = ADDRESSES.flatMap((address) =>
        Array.from({ length: IN_FLIGHT }, async () => {
          while (running) statuses.add((await sleep(20).then(() => app.get('/', from(address)))).status)
        }),
      )
      for (const { outage, lastsMs, calmMs } of events) {
        await untilShared(limiter)
        await sleep(calmMs)
        await outage.begin(server)
        await sleep(lastsMs)
        await outage.end(server)
      }
      await untilShared(limiter)
      running = false
      await Promise.all(clients)

      expect([...statuses]).toEqual([200])
      await vi.waitFor(async () => {
        for (const address of ADDRESSES) {
          const standing = await limiter.peek(`ip:${address}`)
          expect(standing).toMatchObject({ allowed: true, degraded: false })
          expect(limit - standing.remaining, 'charges left behind').toBeLessThanOrEqual(mostLost)
        }
      }, patience)
      expect(await server.command('KEYS', '*:block')).toEqual([])
    },
    90_000,
  )
})
