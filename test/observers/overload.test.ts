import { setTimeout as sleep } from 'node:timers/promises'
import { alerts, createShedder } from '@spillway/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { exporters } from './exporters.js'

const never = () => new Promise(() => {})

describe.each(exporters)('$name', ({ open }) => {
  test('counts shed work by outcome', async () => {
    const { observer, series } = open()
    const common = { concurrency: 1, maxWait: '5ms', observers: [observer()] }
    for (const options of [{ name: 'a' }, { name: 'b', dryRun: true }, { name: 'c', signal: AbortSignal.abort() }]) {
      const { run } = createShedder({ ...common, ...options })
      void run(never)
      expect(await run(() => true).catch(() => false)).toBe(options.name === 'b')
    }
    expect((await series('shed')).filter(({ value }) => value > 0)).toEqual([
      { limiter: 'a', outcome: 'shed', value: 1 },
      { limiter: 'b', outcome: 'would_shed', value: 1 },
      { limiter: 'c', outcome: 'shutdown', value: 1 },
    ])
  })

  test('measures only work that waited', async () => {
    const { observer, series } = open()
    const { run } = createShedder({ concurrency: 1, maxWait: '1m', observers: [observer()] })
    await Promise.all([run(() => 1), run(() => 2)])
    const { value } = (await series('wait')).at(-1)
    expect(value.count ?? value).toBe(1)
  })

  test('shows the limit, and 0 when there is none', async () => {
    const { observer, series } = open()
    const shared = observer()
    createShedder({ name: 'db', concurrency: { max: 8 }, observers: [shared] })
    expect(await series('concurrency')).toEqual([{ limiter: 'db', value: 8 }])
    shared.concurrencyChanged?.({ limiter: 'db', concurrency: Number.POSITIVE_INFINITY })
    expect(await series('concurrency')).toEqual([{ limiter: 'db', value: 0 }])
  })

  test('shows a route as limited once its queue is proven', async () => {
    const { observer, series } = open()
    const { run } = createShedder({ name: 'db', observers: [observer()] })
    let last = Promise.resolve()
    const query = () => {
      last = last.then(() => sleep(10))
      return last
    }
    const load = setInterval(() => run(query).catch(() => {}), 4)
    onTestFinished(() => clearInterval(load))
    await expect.poll(() => series('route'), { timeout: 15_000 }).toEqual([{ limiter: 'db', route: 'other', value: 1 }])
  })

  test('labels 100 routes, and counts the rest under one label', async () => {
    const { observer, series } = open()
    const { routeChanged } = observer()
    const tell = (limited) => {
      for (let index = 0; index < 300; index++) routeChanged({ limiter: 'api', route: `GET /${index}`, limited })
    }
    tell(true)
    const limited = await series('route')
    expect(limited).toHaveLength(101)
    expect(limited.filter(({ value }) => value !== 1)).toEqual([{ limiter: 'api', route: 'more', value: 200 }])
    tell(false)
    expect((await series('route')).map(({ value }) => value)).toEqual(Array(101).fill(0))
  })
})

test('alerts come once for an episode, and recovery needs no traffic', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const heard: string[] = []
  const observer = alerts({ notify: ({ type }) => heard.push(type) })
  const { run } = createShedder({ concurrency: 1, maxWait: 0, observers: [observer] })
  void run(never)
  for (let round = 0; round < 5; round++) {
    await run(never).catch(() => {})
    vi.advanceTimersByTime(4000)
  }
  observer.storeDown?.({ limiter: 'default', error: new Error('down') })
  expect(heard).toEqual(['overloaded', 'store-down'])
  vi.advanceTimersByTime(1000)
  expect(heard).toEqual(['overloaded', 'store-down', 'recovered'])

  // A relapse that ends within the cooldown is not told.
  await run(never).catch(() => {})
  vi.advanceTimersByTime(600_000)
  expect(heard).toHaveLength(3)
})
