import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { setImmediate } from 'node:timers/promises'
import { createLimiter, throttle } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { expectThrown } from '../core/thrown.ts'
import { frameworks } from '../http/frameworks.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { bytes } from '../traffic/bytes.ts'
import { hourly, spend } from './calls.ts'
import { recorder } from './recorder.ts'

function observed(options) {
  const heard = recorder()
  return { ...heard, limiter: createLimiter({ ...options, observers: [heard.observer] }) }
}

describe('a decision event', () => {
  test('tells of each admission and denial', async () => {
    const { limiter, events } = observed(hourly(3, { name: 'api' }))
    const admitted = await limiter.consume('owner', { cost: 3 })
    const denied = limiter.consumeSync('owner')
    expect([admitted.allowed, denied.allowed]).toEqual([true, false])
    expect(events).toEqual([
      { limiter: 'api', key: 'owner', plan: 'base', cost: 3, decision: admitted },
      { limiter: 'api', key: 'owner', plan: 'base', cost: 1, decision: denied },
    ])
  })

  test.each([
    [undefined, 'base'],
    ['pro', 'pro'],
    ['guarded', 'guarded'],
    ['unlimited', 'unlimited'],
    ['invented', 'base'],
    ['constructor', 'base'],
    [{ name: 'own', limit: 5 }, 'custom'],
    [[{ limit: 5, blockFor: '1m' }], 'custom'],
    [[], 'custom'],
  ])('labels the plan %j as %s, in consume and in run', async (plan, label) => {
    captureWarnings()
    const plans = { pro: { limit: 100 }, guarded: { limit: 100, blockFor: '1m' }, unlimited: [] }
    const { limiter, events } = observed({ plans })
    await limiter.consume('key', { plan })
    await limiter.run('key', () => {}, { plan })
    await limiter.run('key', () => {}, { plan, maxQueue: 0 })
    expect(events.map((event) => event.plan)).toEqual([label, label, label])
  })

  test('does not come from peek, block, reset, settle, release or a refused argument', async () => {
    const { limiter, events } = observed(hourly(3))
    const { settle, release } = await limiter.consume('key')
    await Promise.all([settle(2), release(), limiter.peek('key'), limiter.block('key', '1m'), limiter.reset('key')])
    await expect(limiter.consume('key', { cost: -1 })).rejects.toThrow()
    expect(events).toHaveLength(1)
  })

  test('comes once from a run that waited, when it is admitted', async () => {
    const { limiter, events } = observed(hourly(1))
    spend(limiter, 1)
    const running = limiter.run('key', () => 'done')
    await setImmediate()
    expect(events).toHaveLength(1)
    await limiter.reset('key')
    expect(await running).toBe('done')
    expect(events.map(({ decision }) => decision.allowed)).toEqual([true, true])
  })

  test('comes from throttle for admitted bytes alone', async () => {
    const { limiter, events } = observed({ algorithm: 'sliding-window', limit: 1000, window: '30ms' })
    await buffer(Readable.from([bytes(4000)]).pipe(throttle(limiter, 'key')))
    expect(events.filter(({ decision }) => !decision.allowed)).toEqual([])
    expect(events.reduce((sum, { cost }) => sum + cost, 0)).toBe(4000)
  })
})

describe('an observer', () => {
  test('may be an instance of a class, with only some of the methods', () => {
    class Tally {
      #count = 0
      decision() {
        this.#count++
      }
      get count() {
        return this.#count
      }
    }
    const tally = new Tally()
    spend(createLimiter({ observers: [{}, { storeUp() {} }, tally] }), 2)
    expect(tally.count).toBe(2)
  })

  test('may call the limiter without disturbing the decision', async () => {
    const decision = ({ key }) => key === 'owner' && limiter.consumeSync('guest', { cost: 9 })
    const limiter = createLimiter(hourly(10, { observers: [{ decision }] }))
    const first = limiter.consumeSync('owner', { cost: 4 })
    await first.settle(1)
    expect([first.remaining, (await limiter.peek('owner')).remaining]).toEqual([6, 9])
  })

  test.each([[{ decision() {} }], [null], [[null]], [[() => {}]], [[{ onDecision() {} }]], [[{ decision: 1 }]]])(
    'is refused in the form %o',
    (observers) => expectThrown(() => createLimiter({ observers }), 'SPILLWAY_INVALID_OPTION', ['observers']),
  )
})

const throws = (thrown) => () => {
  throw thrown
}
const rejects = (thrown) => () => Promise.reject(thrown)

describe('a broken observer', () => {
  test.each([
    ['throws', throws(new Error('no disk')), 'no disk'],
    ['rejects', rejects(new Error('no disk')), 'no disk'],
    ['throws undefined', throws(undefined), 'undefined'],
    ['rejects with a bare object', rejects(Object.create(null)), 'decision()'],
  ])('that %s is reported once, is still called, and silences no other', async (_how, fail, mention) => {
    const warnings = captureWarnings()
    const { observer, events } = recorder()
    let calls = 0
    const decisions = spend(createLimiter(hourly(2, { observers: [{ decision: () => fail(calls++) }, observer] })), 3)
    await setImmediate()
    expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, false])
    expect([calls, events.length]).toEqual([3, 3])
    expect(warnings).toEqual([warning('SPILLWAY_OBSERVER_FAILED', expect.stringContaining(mention))])
  })

  test.each(frameworks)('affects no request in $name, nor does one that hangs', async ({ start }) => {
    const warnings = captureWarnings()
    const failures = [throws(new Error('thrown')), rejects(new Error('rejected')), () => new Promise(() => {})]
    const app = await start({ limiters: [hourly(2, { observers: failures.map((decision) => ({ decision })) })] })
    expect(await app.statuses(3)).toEqual([200, 200, 429])
    expect(app.errors).toEqual([])
    expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_OBSERVER_FAILED', 'SPILLWAY_OBSERVER_FAILED'])
  })
})

test.each(frameworks)('$name: an event names the address or the account, never an API key', async ({ start }) => {
  const { observer, events } = recorder()
  const apiKey = { lookup: (key) => ({ 'secret-1': { id: 'owner', plan: 'pro' }, 'secret-2': {} })[key] }
  const app = await start({ limiters: [{ apiKey, plans: { pro: { limit: 9 } }, observers: [observer] }] })
  await app.statusesOf(['secret-1', 'secret-2', 'secret-3'].map((key) => ({ 'X-API-Key': key })))
  expect(events).toMatchObject([{ key: 'owner', plan: 'pro' }, { plan: 'base' }, { key: 'ip:127.0.0.1', plan: 'base' }])
  expect(JSON.stringify(events)).not.toContain('secret')
})
