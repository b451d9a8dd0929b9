import { alerts, createLimiter } from '@spillway/core'
import { expect, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { consumeInTurn, instance, ownRedis, patience, policy, untilShared } from '../redis/failures/instance.ts'
import { libraries } from '../redis/failures/libraries.ts'
import { describeRedis } from '../redis/servers.ts'
import { exporters } from './exporters.ts'
import { recorder } from './recorder.ts'

async function start(options, { single } = libraries[0]) {
  const warnings = captureWarnings()
  const server = await ownRedis()
  const started = await instance(single(server.port), { name: 'api', ...options })
  expect(await started.limiter.consume('key')).toMatchObject({ degraded: false })
  return { ...started, server, warnings }
}

describeRedis('observers of a Redis that is killed', () => {
  test.each(libraries)('hear of each outage once, and of its end without traffic, through $name', async (library) => {
    const { observer, outages } = recorder()
    const { server, limiter } = await start({ observers: [observer] }, library)
    for (let outage = 0; outage < 2; outage++) {
      await server.kill()
      await Promise.all([consumeInTurn(limiter, 5), consumeInTurn(limiter, 5)])
      expect(outages.splice(0)).toEqual([{ type: 'down', limiter: 'api', error: expect.any(Error) }])
      await server.restart()
      await vi.waitFor(() => expect(outages).toHaveLength(1), patience)
      expect(outages.splice(0)).toEqual([{ type: 'up', limiter: 'api' }])
    }
  })

  test('hear for each limiter that runs into the outage, even beside a broken observer', async () => {
    const { observer, outages } = recorder()
    const fail = () => {
      throw new Error('no pager')
    }
    const observers = [{ storeDown: fail, storeUp: fail }, observer]
    const { server, limiter, store, warnings } = await start({ observers })
    const [late] = ['late', 'idle'].map((name) => createLimiter({ ...policy, name, store, observers }))
    await server.kill()
    expect(await limiter.consume('key')).toMatchObject({ allowed: true, degraded: true })
    await expect(late.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    await server.restart()
    await untilShared(limiter)
    expect(outages.map(({ limiter, type }) => `${limiter} ${type}`)).toEqual([
      'api down',
      'late down',
      'api up',
      'late up',
    ])
    expect(warnings.filter(({ code }) => code === 'SPILLWAY_OBSERVER_FAILED')).toHaveLength(1)
  })

  test.each([
    ['local', ['store-down', 'near-limit', 'over-limit', 'store-up']],
    ['allow', ['store-down', 'store-up']],
    ['deny', ['store-down', 'store-up']],
  ])('under onStoreError %s alert %j', async (onStoreError, expected) => {
    const types = []
    const { server, limiter } = await start({
      onStoreError,
      observers: [alerts({ notify: ({ type }) => types.push(type) })],
    })
    await server.kill()
    await consumeInTurn(limiter, 15)
    await server.restart()
    await untilShared(limiter)
    expect(types).toEqual(expected)
  })

  test.each(exporters)('show it in the metrics of $name', async ({ open }) => {
    const { observer, series } = open()
    const { server, limiter, store } = await start({ observers: [observer()] })
    await server.kill()
    await consumeInTurn(limiter, 3)
    await createLimiter({ name: 'late', store, observers: [observer()] }).consume('key')
    expect(await series('up')).toEqual(['api', 'late'].map((limiter) => ({ limiter, value: 0 })))
    await server.restart()
    await untilShared(limiter)
    await limiter.consume('key')
    expect(await series('up')).toEqual(['api', 'late'].map((limiter) => ({ limiter, value: 1 })))
    expect(await series('degraded')).toEqual([
      { limiter: 'api', value: 3 },
      { limiter: 'late', value: 1 },
    ])
  })

  test("a dry run admits under onStoreError 'deny'", async () => {
    const { server, limiter } = await start({ dryRun: true, onStoreError: 'deny' })
    await server.kill()
    expect(await limiter.consume('key')).toMatchObject({ allowed: true, wouldDeny: true, degraded: true })
  })
})
