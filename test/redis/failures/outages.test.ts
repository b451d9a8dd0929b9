import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { describe, expect, test, vi } from 'vitest'
import { algorithms } from '../../conformance/fixture.ts'
import { captureWarnings, warning } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis } from '../servers.ts'
import { consumeInTurn, instance, ownRedis, patience, policy, promptly, timeout, untilShared } from './instance.ts'
import { libraries } from './libraries.ts'
import { frozen, killed, outages, outOfMemory } from './outages.ts'
import { untilOverdue } from './overdue.ts'
import { startRelay } from './relay.ts'

const storeDown = warning('SPILLWAY_STORE_DOWN', expect.stringContaining('onStoreError'))
const countAllowed = (decisions) => decisions.filter((decision) => decision.allowed).length

function stall(milliseconds: number) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}

async function start(single) {
  const warnings = captureWarnings()
  const server = await ownRedis()
  const started = await instance(single(server.port))
  expect(await started.limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
  return { ...started, server, warnings }
}

for (const { name, single } of clients) {
  describeRedis(`a failing Redis, through ${name}`, () => {
    describe.each(outages)('$name', (outage) => {
      test('each mode decides promptly, with one warning, and sharing resumes unaided', async () => {
        const { server, limiter, store, name, warnings } = await start(single)
        const allowing = createLimiter({ ...policy, name: 'allowing', store, onStoreError: 'allow' })
        const denying = createLimiter({ ...policy, name: 'denying', store, onStoreError: 'deny' })
        await outage.begin(server)

        // A call from each limiter is under way when the outage is found.
        const [local, allowed, denied] = await promptly(() =>
          Promise.all([limiter, allowing, denying].map((each) => consumeInTurn(each, 30))),
        )
        expect([local, allowed, denied].map(countAllowed)).toEqual([9, 30, 0])
        expect([...local, ...allowed, ...denied].filter((decision) => !decision.degraded)).toEqual([])
        expect(denied[0].retryAfterMs).toBeGreaterThan(0)
        expect(await limiter.peek('key')).toMatchObject({ degraded: true, allowed: false, remaining: 0 })
        expect(await limiter.consume('another')).toMatchObject({ degraded: true, allowed: true, remaining: 9 })

        await outage.end(server)
        await untilShared(limiter)
        const other = await instance(single(server.port), { name })
        expect(await limiter.consume('after')).toMatchObject({ degraded: false, remaining: 9 })
        expect(await other.limiter.consume('after')).toMatchObject({ degraded: false, remaining: 8 })
        expect(await denying.consume('after')).toMatchObject({ degraded: false, allowed: true })
        expect(warnings).toEqual([storeDown])
      })
    })

    test('calls made together after the scripts are flushed are decided as usual, and counted once', async () => {
      const { server, limiter, warnings } = await start(single)
      await server.command('SCRIPT', 'FLUSH')
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 8 })

      await server.command('SCRIPT', 'FLUSH')
      const keys = Array.from({ length: 100 }, (_, index) => `key-${index}`)
      await Promise.all(keys.map((key) => limiter.consume(key)))
      const usage = await Promise.all(keys.map((key) => limiter.peek(key)))
      expect(usage).toMatchObject(keys.map(() => ({ degraded: false, remaining: 9 })))
      expect(warnings).toEqual([])
    })

    test('a restart between calls is no outage', async () => {
      const { server, limiter, client, warnings } = await start(single)
      await server.restart()
      await vi.waitFor(() => client.ping(), patience)
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
      expect(warnings).toEqual([])
    })

    test('down at start: limits locally, then shares, and each call that it admitted is charged there once', async () => {
      const warnings = captureWarnings()
      const server = await ownRedis()
      await killed.begin(server)
      const { limiter } = await instance(single(server.port, { wait: false }))
      const decisions = await promptly(() => consumeInTurn(limiter, 30))
      expect(decisions).toMatchObject(decisions.map((_, index) => ({ degraded: true, allowed: index < 10 })))

      await killed.end(server)
      await untilShared(limiter)
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, allowed: false, policies: [{ used: 10 }] })
      expect(warnings).toEqual([storeDown])
    })

    test('a call made while the client first connects is decided in Redis', async () => {
      const server = await ownRedis()
      const { limiter } = await instance(single(server.port, { wait: false }))
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
    })
  })
}

for (const { name, single } of libraries) {
  describeRedis(`what counts as an outage and what it leaves behind, through ${name}`, () => {
    test.each(outages)('$name: reset rejects, and frees nothing in this process', async (outage) => {
      const { server, limiter } = await start(single)
      await outage.begin(server)
      await limiter.consume('key', { cost: 4 })
      await promptly(() => expect(limiter.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' }))
      expect(await limiter.peek('key')).toMatchObject({ degraded: true, remaining: 5 })
    })

    test('a thousand calls under way when it freezes are all answered promptly, and limited', async () => {
      const { server, limiter, warnings } = await start(single)
      server.freeze()
      const decisions = await promptly(() => Promise.all(Array.from({ length: 1000 }, () => limiter.consume('key'))))
      expect(countAllowed(decisions)).toBe(9)
      expect(warnings).toEqual([storeDown])
    })

    test('a long outage warns once, and the next one warns again', async () => {
      const { server, limiter, warnings } = await start(single)
      const refusedWrites = async () => {
        const statistics = await server.command('INFO', 'commandstats')
        return Number(/cmdstat_set:.*rejected_calls=(\d+)/.exec(statistics)[1])
      }
      await outOfMemory.begin(server)
      // The first is the call's, and the others are those of probes.
      await vi.waitFor(async () => {
        expect(await limiter.consume('key')).toMatchObject({ degraded: true })
        expect(await refusedWrites()).toBeGreaterThanOrEqual(3)
      }, patience)
      expect(warnings).toEqual([storeDown])

      await outOfMemory.end(server)
      await untilShared(limiter)
      await outOfMemory.begin(server)
      await limiter.consume('another')
      expect(warnings).toEqual([storeDown, storeDown])
    })

    test('usage outlasts a freeze, and calls decided locally are added to it', async () => {
      const { server, limiter } = await start(single)
      await frozen.begin(server)
      await consumeInTurn(limiter, 5)
      await frozen.end(server)
      await untilShared(limiter)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 4 })
    })

    test('a reset that runs late frees nothing', async () => {
      const { server, limiter } = await start(single)
      await frozen.begin(server)
      await promptly(() => expect(limiter.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' }))
      await untilOverdue()
      await frozen.end(server)
      await untilShared(limiter)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 9 })

      await limiter.reset('key')
      expect(await limiter.peek('key')).toMatchObject({ degraded: false, remaining: 10 })
    })

    test('a stalled event loop does not put off the deadline of a later reset', async () => {
      const { server, limiter } = await start(single)
      // The stall comes after the store has handed the call over, and before node-redis writes it.
      const stalled = limiter.peek('key')
      await new Promise((resolve) => process.nextTick(resolve))
      stall(timeout * 3)
      await stalled
      await frozen.begin(server)
      await expect(limiter.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
      await untilOverdue()
      await frozen.end(server)
      await untilShared(limiter)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 9 })
    })

    test('a stalled event loop is no outage, before the command is written or after', async () => {
      const { server, limiter, warnings } = await start(single)
      const unsent = limiter.consume('key')
      stall(timeout * 1.25)
      expect(await unsent).toMatchObject({ degraded: false, remaining: 8 })

      // Without its script, the call needs a second round trip after the stall.
      await server.command('SCRIPT', 'FLUSH')
      server.freeze()
      const sent = limiter.consume('key')
      await new Promise(setImmediate)
      server.thaw()
      stall(timeout * 1.25)
      expect(await sent).toMatchObject({ degraded: false, remaining: 7 })
      expect(warnings).toEqual([])
    })

    test('probes do not pile up while Redis is frozen', async () => {
      const server = await ownRedis()
      const { client, limiter, name } = await instance(single(server.port))
      await untilShared(limiter)
      captureWarnings()
      // With so short a timeout, a probe could leave about every 260 ms.
      const impatient = createLimiter({ ...policy, name, store: redisStore({ client, timeout: 10 }) })
      await server.command('CONFIG', 'RESETSTAT')
      server.freeze()
      const thawAt = performance.now() + 1500
      await vi.waitUntil(async () => (await impatient.consume('key')).degraded && performance.now() > thawAt, patience)

      // The ping is answered after all that the client had queued.
      const drained = client.ping()
      server.thaw()
      await drained
      const scriptCalls = Number(/cmdstat_evalsha:calls=(\d+)/.exec(await server.command('INFO', 'commandstats'))[1])
      // The call that found the outage, one probe, and perhaps another since the thaw.
      expect(scriptCalls).toBeLessThanOrEqual(3)
    })

    test('a burst whose replies keep coming for longer than the timeout is no outage', async () => {
      const warnings = captureWarnings()
      const relay = await startRelay((await ownRedis()).port)
      const { client } = await instance(single(relay.port))
      const limiter = createLimiter({ ...policy, name: 'burst', store: redisStore({ client, timeout: 1000 }) })
      await untilShared(limiter)
      // Ten batches, of under 2,000 bytes each.
      relay.trickle({ bytes: 1000, everyMs: 100 })
      const began = performance.now()
      const decisions = await Promise.all(Array.from({ length: 320 }, (_, index) => limiter.consume(`key-${index}`)))
      expect(performance.now() - began).toBeGreaterThan(1000)
      expect(decisions.filter(({ degraded }) => degraded).length).toBe(0)
      expect(warnings).toEqual([])
    })

    describe.each(algorithms)('a full Redis, under %s', (algorithm) => {
      test.each(['new', 'in use', 'partly expired', 'expired'])(
        'is down, and is not written to, for usage that is %s',
        async (usage) => {
          const warnings = captureWarnings()
          const server = await ownRedis()
          const { client, name } = await instance(single(server.port))
          let now = 0
          const store = redisStore({ client, timeout: '10s', clock: () => now })
          const limiter = createLimiter({ algorithm, limit: 10, window: 1000, name, store })
          for (now of usage === 'new' ? [] : [0, 600]) await limiter.consume('key')
          now = { 'partly expired': 1200, expired: 5000 }[usage] ?? 700
          const writes = async () =>
            /rdb_changes_since_last_save:(\d+)/.exec(await server.command('INFO', 'persistence'))[1]
          const before = await writes()

          await outOfMemory.begin(server)
          expect(await limiter.consume('key')).toMatchObject({ degraded: true })
          expect(await writes()).toBe(before)
          expect(warnings).toEqual([storeDown])
        },
      )
    })

    test.each([44, 60])('a foreign string of %i bytes under a key fails that call alone', async (bytes) => {
      const { server, limiter, warnings } = await start(single)
      const [stored] = await server.command('KEYS', '*')
      const foreign = 'written by something else. '.repeat(3).slice(0, bytes)
      await server.command('SET', stored, foreign)
      expect(await Promise.all(['before', 'key', 'after'].map((key) => limiter.consume(key)))).toMatchObject(
        [false, true, false].map((degraded) => ({ degraded, remaining: degraded ? 8 : 9 })),
      )
      expect(await limiter.consume('after')).toMatchObject({ degraded: false, remaining: 8 })
      expect(await server.command('GET', stored)).toBe(foreign)
      expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_CALL_FAILED'])
    })
  })
}

describeRedis('a lazy ioredis client without an offline queue', () => {
  test.each(clients.filter(({ name }) => name.startsWith('ioredis')))(
    '$name decides its first call in Redis',
    async ({ single }) => {
      const warnings = captureWarnings()
      const server = await ownRedis()
      const { limiter } = await instance(
        single(server.port, { wait: false, lazyConnect: true, enableOfflineQueue: false }),
      )
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
      expect(warnings).toEqual([])
    },
  )
})
