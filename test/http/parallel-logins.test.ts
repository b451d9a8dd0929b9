// Under `count`, only responses that have counted earn a block: a request that is still running may yet be refunded.
import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import { redisStore } from '@spillway/redis'
import Fastify from 'fastify'
import { describe, expect, onTestFinished, test } from 'vitest'
import { usePostgres } from '../postgres/fixture.ts'
import { describePostgres } from '../postgres/servers.ts'
import { clients } from '../redis/clients.ts'
import { ownRedis } from '../redis/failures/instance.ts'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { START } from './clock.js'
import { gate } from './gate.js'
import { until } from './until.js'
import { captureWarnings } from './warnings.js'

const MINUTE = 60_000
const LOCKOUT = 15 * MINUTE
const [RIGHT, WRONG] = [200, 401]
const asOneLimit = (options) => options
const asPart = (options, store) => ({ limits: { login: options, all: { name: randomUUID(), store, limit: 1000 } } })

const FORMS = [
  ...['token-bucket', 'fixed-window', 'sliding-window', 'sliding-window-counter'].map((algorithm) => ({
    form: algorithm,
    policy: { algorithm },
  })),
  { form: 'a calendar day', policy: { algorithm: 'fixed-window', window: 'day' } },
  { form: 'a cost of 3', policy: { limit: 16 }, cost: 3 },
  { form: 'a list in blockFor', policy: { blockFor: ['15m', '1h'] } },
  { form: 'prefetch', policy: { prefetch: true } },
  { form: 'an override', policy: { limit: 2, admin: true }, override: { limit: 5 } },
  { form: 'a part', wrap: asPart },
  { form: 'a part with an override', wrap: asPart, policy: { limit: 2, admin: true }, override: { limit: 5 } },
]

/** Two instances that allow five failures an hour, and take requests in turn. */
async function serveOn(twoStores, { policy, cost, override, wrap = asOneLimit } = {}) {
  const clock = { now: START }
  const name = randomUUID()
  const handlers = []
  const limiters = []
  const apps = []
  for (const store of twoStores({ clock: () => clock.now })) {
    const terms = policy?.policies ? policy : { limit: 5, window: '1h', blockFor: '15m', ...policy }
    const limiter = createLimiter({ name, store, ...terms })
    if (override) await limiter.admin.override(override)
    const app = Fastify()
    await app.register(rateLimit, wrap({ limiter, key: () => 'owner', count: 'failures', cost }, store))
    app.get('/', async (request, reply) => reply.code(await handlers.shift()(request.rateLimit)).send())
    limiters.push(limiter)
    apps.push(app)
  }
  let turn = 0
  const blockedMs = async () => (await limiters[(turn + 1) % 2].peek('owner')).blockedMs

  /** Resolves once the handler runs, to a function that ends the response and lets the store hear of it. */
  async function begin() {
    const instance = turn++ % 2
    const [running, answer] = [gate(), gate()]
    handlers.push((decision) => {
      running.open(decision)
      return answer.opened
    })
    const response = apps[instance].inject('/').then((answered) => answered)
    const decision = await Promise.race([running.opened, response])
    expect(decision.allowed, 'the login is admitted').toBe(true)
    const end = async (status) => {
      answer.open(status)
      await response
      // An instance's calls on one key keep their order, and a response's end makes three at most.
      for (let trip = 0; trip < 3; trip++) await limiters[instance].peek('owner')
    }
    return Object.assign(end, { decision })
  }
  async function beginMany(count) {
    const logins = []
    while (logins.length < count) logins.push(await begin())
    return logins
  }
  async function fail(count) {
    for (let failure = 0; failure < count; failure++) await (await begin())(WRONG)
  }
  /** Exactly `count` more failures start the lockout. */
  async function expectLockAfter(count) {
    await fail(count - 1)
    expect(await blockedMs()).toBe(0)
    await fail(1)
    await untilLocked()
  }
  const untilLocked = () => until(async () => expect(await blockedMs()).toBe(LOCKOUT))
  return { clock, limiter: limiters[0], begin, beginMany, fail, blockedMs, expectLockAfter, untilLocked }
}

function onStores(twoStores) {
  const serve = (form) => serveOn(twoStores, form)

  describe.each(FORMS)('$form', (form) => {
    test.each(['before', 'after'])('a failure that ends %s four successes counts as one', async (when) => {
      const app = await serve(form)
      const successes = await app.beginMany(4)
      const failure = await app.begin()
      if (when === 'before') await failure(WRONG)
      for (const success of successes) await success(RIGHT)
      if (when === 'after') await failure(WRONG)
      await app.expectLockAfter(4)
    })

    test.each(['01234', '43210', '24031'])('five failures that end in the order %s lock at the last', async (order) => {
      const app = await serve(form)
      const logins = await app.beginMany(5)
      for (const index of order) {
        expect(await app.blockedMs()).toBe(0)
        await logins[index](WRONG)
      }
      await app.untilLocked()
    })

    test('five failures that end at once lock', async () => {
      const app = await serve(form)
      await Promise.all((await app.beginMany(5)).map((end) => end(WRONG)))
      await app.untilLocked()
    })

    test('a reset forgets the failures', async () => {
      const app = await serve(form)
      await app.expectLockAfter(5)
      app.clock.now += MINUTE
      await app.limiter.reset('owner')
      const [first, ...successes] = await app.beginMany(5)
      await first(WRONG)
      for (const success of successes) await success(RIGHT)
      await app.expectLockAfter(4)
    })

    test('what was charged without `count` stands for failures', async () => {
      const app = await serve(form)
      await app.limiter.consume('owner', { cost: 3 * (form.cost ?? 1) })
      const [success, failure] = await app.beginMany(2)
      await failure(WRONG)
      await success(RIGHT)
      await app.expectLockAfter(1)
    })
  })

  describe.each(FORMS.slice(0, 4))('$form, as time passes', (form) => {
    test('a slow fifth failure locks, though the others have aged out', async () => {
      const app = await serve(form)
      await app.fail(4)
      const fifth = await app.begin()
      app.clock.now += 120 * MINUTE
      await fifth(WRONG)
      await app.untilLocked()
    })

    test('five slow failures lock, though their charges have aged out', async () => {
      const app = await serve(form)
      const logins = await app.beginMany(5)
      app.clock.now += 120 * MINUTE
      for (const end of logins.reverse()) await end(WRONG)
      await app.untilLocked()
    })

    test('a request that never ends holds off no later lockout', async () => {
      const app = await serve(form)
      await app.begin()
      app.clock.now += 120 * MINUTE
      await app.expectLockAfter(5)
    })

    test('failures within the limit do not add up for a long request', async () => {
      const app = await serve(form)
      const long = await app.begin()
      for (let failure = 0; failure < 6; failure++, app.clock.now += 30 * MINUTE) await app.fail(1)
      await long(WRONG)
      expect(await app.blockedMs()).toBe(0)
    })
  })

  test('a failure that ends during a block still counts', async () => {
    const app = await serve()
    const first = await app.begin()
    await app.limiter.block('owner', '1s')
    await first(WRONG)
    app.clock.now += 1000
    await app.expectLockAfter(4)
  })

  test('a grant adds tries', async () => {
    const app = await serve({ policy: { algorithm: 'fixed-window' } })
    await app.limiter.grant('owner', 2)
    await app.expectLockAfter(7)
  })

  test('a failure counts for what its handler settled', async () => {
    const app = await serve()
    const login = await app.begin()
    await login.decision.settle(3)
    await login(WRONG)
    await app.expectLockAfter(2)
  })

  test('only the policy that failures have used up blocks, and the decision shows no others', async () => {
    const policies = [
      { name: 'slots', algorithm: 'concurrency', limit: 9 },
      { name: 'day', algorithm: 'sliding-window', limit: 6, window: '1d', blockFor: '1d' },
      { name: 'hour', limit: 5, window: '1h', blockFor: '15m' },
    ]
    const app = await serve({ policy: { policies } })
    const login = await app.begin()
    expect(login.decision.policies.map(({ name }) => name)).toEqual(['slots', 'day', 'hour'])
    await login(RIGHT)
    await app.expectLockAfter(5)
  })

  test('a leaky bucket refunds no success, but blocks for none either', async () => {
    const app = await serve({ policy: { algorithm: 'leaky-bucket', limit: 5000, burst: 5, window: '1s' } })
    for (const success of await app.beginMany(4)) await success(RIGHT)
    await app.fail(1)
    app.clock.now += 1000
    await app.expectLockAfter(5)
  })
}

describe('in memory', () => onStores((options) => Array(2).fill(memoryStore(options))))

describeRedis('on Redis', () => {
  const { store } = useRedis()
  onStores((options) => [store(options), store(options)])
})

describePostgres('on PostgreSQL', () => {
  const { store } = usePostgres()
  onStores((options) => [store(options), store(options)])
})

describeRedis('when Redis stops', () => {
  /** With `instances` of 1, the two apps share one store, and so what it remembers. */
  async function serve(form, instances) {
    captureWarnings()
    const server = await ownRedis()
    const { client, close } = await clients[0].single(server.port)
    onTestFinished(close)
    client.on('error', () => {})
    const store = (options) => redisStore({ client, timeout: '1s', ...options })
    const twoStores = (options) => (instances === 2 ? [store(options), store(options)] : Array(2).fill(store(options)))
    return { server, ...(await serveOn(twoStores, form)) }
  }

  test.each(FORMS.slice(0, 4))('$form: running logins are still told from failures', async (form) => {
    const app = await serve(form, 1)
    await app.fail(1)
    const early = await app.begin()
    await app.server.kill()
    const [success, ...failures] = await app.beginMany(3)
    for (const end of failures) await end(WRONG)
    for (const end of [early, success]) await end(RIGHT)
    await app.expectLockAfter(2)
  })

  test('an instance that saw only a success knows of the failures before it', async () => {
    const app = await serve({}, 2)
    // The first instance gets the failures until Redis stops, and the second after that.
    for (let round = 0; round < 3; round++) {
      await app.fail(1)
      await (await app.begin())(RIGHT)
    }
    await app.server.kill()
    for (let round = 0; round < 2; round++) {
      await (await app.begin())(RIGHT)
      await app.fail(1)
    }
    await app.untilLocked()
  })
})
