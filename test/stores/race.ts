import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createLimiter } from '@spillway/core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { startInstances, stopInstances } from './instances.ts'

/**
 * Four processes on one server. `connection(index)` tells each how to reach it, `store()` is a store on it in this
 * process, and `expectNoSlots(name)` checks the server itself. A store with no clock of its own has `hasClock: false`.
 */
export function testRace({ connection, store, expectNoSlots, hasClock = true }) {
  const clockSkews = hasClock ? [0, 0, -60_000, 60_000] : [0, 0, 0, 0]
  let children = []

  beforeAll(async () => {
    const settings = clockSkews.map((clockSkew, index) => ({ ...connection(index), clockSkew }))
    children = await startInstances('instance.mjs', settings)
  })
  afterAll(() => stopInstances(children))

  async function ask(child, options, calls) {
    child.send({ options, calls })
    const [decisions] = await once(child, 'message')
    expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
    return decisions
  }

  async function race(policy, callsEach) {
    const options = { name: randomUUID(), ...policy }
    const decisions = (await Promise.all(children.map((child) => ask(child, options, callsEach)))).flat()
    return { options, admitted: decisions.filter(({ allowed }) => allowed) }
  }

  const policyOf = (algorithm, limit, window) => ({
    algorithm,
    limit,
    window,
    ...(algorithm === 'leaky-bucket' && { maxWait: window }),
  })

  describe.each(algorithms)('%s', (algorithm) => {
    // The larger limit is more than one process asks for, so several must share it.
    test.each([5, 600])('admits exactly %i of 1,000 simultaneous calls, each unit once', async (limit) => {
      const { admitted } = await race(policyOf(algorithm, limit, '365d'), 250)
      const remaining = admitted.map((decision) => decision.remaining).sort((a, b) => a - b)
      expect(remaining).toEqual([...Array(limit).keys()])
    })
  })

  test.each([5, 600])('hold exactly %i slots among 1,000 simultaneous calls', async (limit) => {
    const { admitted } = await race({ algorithm: 'concurrency', limit, lease: '1h' }, 250)
    expect(admitted.map(({ remaining }) => remaining).sort((a, b) => a - b)).toEqual([...Array(limit).keys()])
  })

  async function runEverywhere(policy, runs) {
    const options = { name: randomUUID(), ...policy }
    const answers = children.map((child) => once(child, 'message'))
    for (const child of children) child.send({ options, runs })
    return { options, each: (await Promise.all(answers)).map(([runs]) => runs) }
  }

  test('never run more work at once than a concurrency limit, and leave no slot held', async () => {
    const { options, each } = await runEverywhere({ algorithm: 'concurrency', limit: 3 }, 20)
    expect(each.flat()).toHaveLength(80)
    expect(Math.max(...each.flat().map(({ inFlight }) => inFlight))).toBeLessThanOrEqual(3)
    await expectNoSlots(options.name)
  })

  test.each([{ algorithm: 'leaky-bucket' }, { burst: 1 }])(
    'share one rate in run, each in order: %o',
    async (policy) => {
      const began = Date.now()
      const { each } = await runEverywhere({ ...policy, limit: 50, window: '1s' }, 8)
      for (const runs of each) expect(runs.map(({ index }) => index)).toEqual([...Array(8).keys()])
      const starts = each.flat().map(({ at }) => at - began)
      // A busy machine can only make a call later. A timer may be a little early.
      for (const [turn, at] of starts.sort((a, b) => a - b).entries()) expect(at).toBeGreaterThan(turn * 20 - 10)
    },
  )

  test('a list admits its tightest limit, and charges the others for no more', async () => {
    const roomy = policyOf('token-bucket', 900, '365d')
    const { options, admitted } = await race({ policies: [roomy, policyOf('sliding-window', 300, '365d')] }, 250)
    expect(admitted).toHaveLength(300)
    expect(await createLimiter({ name: options.name, store: store(), ...roomy }).peek('key')).toMatchObject({
      remaining: 600,
    })
  })

  test.each(hasClock ? ['fixed-window', 'sliding-window', 'token-bucket'] : [])(
    'clocks a minute apart gain nothing from a %s',
    async (algorithm) => {
      const options = { name: randomUUID(), ...policyOf(algorithm, 1, '50s') }
      const [onTime, , behind, ahead] = children
      const verdicts = []
      for (const child of [behind, onTime, ahead, behind]) verdicts.push((await ask(child, options, 1))[0].allowed)
      expect(verdicts).toEqual([true, false, false, false])
    },
  )
}
