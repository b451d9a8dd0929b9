import { AsyncLocalStorage } from 'node:async_hooks'
import { execFileSync } from 'node:child_process'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { createShedder } from '@spillway/core'
import { expect, test } from 'vitest'

const OVERLOADED = { code: 'SPILLWAY_OVERLOADED' }

/** A shedder whose one place is taken until `free` is called. */
function full(options = {}) {
  const shedder = createShedder({ concurrency: 1, maxWait: '1m', ...options })
  let free = (_?) => {}
  const held = new Promise((resolve) => {
    free = resolve
  })
  void shedder.run(() => held)
  return { run: shedder.run, free }
}

test('work goes by priority, then in call order, each in its own async context', async () => {
  const { run, free } = full()
  const storage = new AsyncLocalStorage()
  const seen: unknown[] = []
  const calls = [0, 1, 0, 1].map((priority, index) =>
    storage.run(index, () => run(() => seen.push(storage.getStore()), { priority })),
  )
  free()
  await Promise.all(calls)
  expect(seen).toEqual([1, 3, 0, 2])
})

test.each([0, '5ms'])('with maxWait %s, work is refused until there is room', async (maxWait) => {
  const { run, free } = full({ maxWait })
  await expect(run(() => 1)).rejects.toMatchObject(OVERLOADED)
  free()
  await expect.poll(() => run(() => 2)).toBe(2)
})

test('with maxWait 0, a moment of busy event loop refuses nothing', async () => {
  const { run } = createShedder({ maxWait: 0 })
  await run(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30))
  expect(await run(() => 2)).toBe(2)
})

/** Calls `run` in every `turns`-th turn of a loop that never rests, and gives the outcomes from 600 ms on. */
async function outcomesWithoutRest(turns: number) {
  const { run } = createShedder({ maxWait: 0 })
  const outcomes: boolean[] = []
  const from = performance.now() + 600
  while (outcomes.length < 100 || performance.now() < from + 200) {
    const counts = performance.now() > from
    const admitted = await run(() => true).catch(() => false)
    if (counts) outcomes.push(admitted)
    for (let turn = 0; turn < turns; turn++) await setImmediate()
  }
  return new Set(outcomes)
}

test('with maxWait 0, a loop that other work keeps from resting refuses nothing', async () => {
  expect(await outcomesWithoutRest(5)).toEqual(new Set([true]))
})

test('with maxWait 0, a caller that never rests but builds no backlog is not refused', async () => {
  expect(await outcomesWithoutRest(1)).toEqual(new Set([true]))
})

test('with maxWait 0, a flood that never ends is partly refused after a second, and partly served', async () => {
  const { run } = createShedder({ maxWait: 0 })
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
  // A loop counts as busy only once it has been seen to rest.
  await setTimeout(20)
  const start = performance.now()
  const servedAt: number[] = []
  const refusedAt: number[] = []
  const calls: Promise<unknown>[] = []
  const note = (times: number[]) => () => times.push(performance.now() - start)
  while (performance.now() < start + 2000) {
    while (calls.length < performance.now() - start) calls.push(run(block).then(note(servedAt), note(refusedAt)))
    await setImmediate()
  }
  await Promise.all(calls)
  expect(refusedAt[0]).toBeGreaterThanOrEqual(1000)
  expect(servedAt.filter((at) => at > refusedAt[0]).length).toBeGreaterThan(10)
})

test('a call that aborts or throws frees its place', async () => {
  const { run, free } = full()
  const controller = new AbortController()
  const call = run(() => expect.unreachable(), { signal: controller.signal })
  controller.abort('gone')
  await expect(call).rejects.toBe('gone')
  free()
  await expect(run(() => JSON.parse('{'))).rejects.toThrow(SyntaxError)
  expect(await run(() => 2)).toBe(2)
})

test('shutdown refuses what waits or would have to', async () => {
  const controller = new AbortController()
  const { run, free } = full({ signal: controller.signal })
  const queued = run(() => 1)
  controller.abort()
  await expect(queued).rejects.toMatchObject(OVERLOADED)
  await expect(run(() => 1)).rejects.toMatchObject(OVERLOADED)
  free()
  await expect.poll(() => run(() => 2)).toBe(2)
})

test.each<object>([
  { name: '' },
  { maxWait: -1 },
  { concurrency: 0 },
  { concurrency: null },
  { concurrency: { min: 3, max: 2 } },
  { dryRun: 'yes' },
  { signal: {} },
  { observers: [{ workShed: 1 }] },
])('refuses the option %j', (options) => {
  expect(() => createShedder(options)).toThrow(expect.objectContaining({ code: 'SPILLWAY_INVALID_OPTION' }))
})

test('refuses bad arguments', async () => {
  const { run } = createShedder()
  await expect(run(1 as never)).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_ARGUMENT' })
  await expect(run(() => 1, { priority: Number.NaN })).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_ARGUMENT' })
  await expect(run(() => 1, { cost: 1 } as never)).rejects.toMatchObject({ code: 'SPILLWAY_UNKNOWN_OPTION' })
})

test('neither an idle shedder nor its alerts keep the process alive', () => {
  const program = `
    import { alerts, createShedder } from '@spillway/core'
    const observers = [alerts({ notify: ({ type }) => console.log(type) })]
    const { run } = createShedder({ concurrency: 1, maxWait: '5ms', observers })
    run(() => new Promise(() => {}))
    await run(() => 1).catch(() => {})`
  const options = { cwd: import.meta.dirname, encoding: 'utf8', timeout: 20_000 } as const
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe('overloaded\n')
})

test('a process that is flooded from its start, and so has never rested, still sees that it is saturated', () => {
  const script = `
    const shedder = require('@spillway/core').createShedder()
    let started = 0
    const spin = () => { started++; for (const end = performance.now() + 15; performance.now() < end; ); }
    for (let call = 0; call < 10; call++) shedder.run(spin)
    console.log(started)`
  const startedAtOnce = Number(execFileSync(process.execPath, ['-e', script], { cwd: import.meta.dirname }))
  expect(startedAtOnce).toBeGreaterThan(0)
  expect(startedAtOnce).toBeLessThan(3)
})
