import { fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

const program = new URL('programs/instance.mjs', import.meta.url)
const instances = [
  { library: 'ioredis', clockSkew: 0 },
  { library: 'node-redis', clockSkew: 0 },
  { library: 'ioredis', clockSkew: -60_000 },
  { library: 'node-redis', clockSkew: 60_000 },
]

describeRedis('four processes', () => {
  const redis = useRedis()
  let children = []

  beforeAll(async () => {
    const url = `redis://${host}:${redis.server.port}`
    children = instances.map((instance) =>
      fork(program, [JSON.stringify({ url, timeout, ...instance })], { execArgv: [] }),
    )
    await Promise.all(children.map((child) => once(child, 'message')))
  })
  afterAll(() => {
    for (const child of children) child.kill()
  })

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

  test('a list admits its tightest limit, and charges the others for no more', async () => {
    const roomy = policyOf('token-bucket', 900, '365d')
    const { options, admitted } = await race({ policies: [roomy, policyOf('sliding-window', 300, '365d')] }, 250)
    expect(admitted).toHaveLength(300)
    expect(
      await redis
        .instances()
        .instance({ name: options.name, ...roomy })
        .peek('key'),
    ).toMatchObject({ remaining: 600 })
  })

  test.each(['fixed-window', 'sliding-window', 'token-bucket'])(
    'clocks a minute apart gain nothing from a %s',
    async (algorithm) => {
      const options = { name: randomUUID(), ...policyOf(algorithm, 1, '50s') }
      const [onTime, , behind, ahead] = children
      const verdicts = []
      for (const child of [behind, onTime, ahead, behind]) verdicts.push((await ask(child, options, 1))[0].allowed)
      expect(verdicts).toEqual([true, false, false, false])
    },
  )
})
