import { once } from 'node:events'
import { createClient } from 'graphql-ws'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { gate } from '../http/gate.js'
import { slots } from '../http/slots.js'
import { until } from '../http/until.js'
import { captureWarnings } from '../http/warnings.js'
import { inMatrix } from '../tiers.js'
import { asyncStore, classOf, versions } from './versions.js'

const typeDefs = `
  type Item { price: String }
  type Query { a(n: Int): String, b: String, items: [Item] }
  type Subscription { ticks: String }`
const ok = () => 'ok'
const hourly = (limit, more = {}) => ({ limit, window: '1h', algorithm: 'sliding-window', ...more })
const LIMITED = 'RATE_LIMITED'
const outcome = ({ errors }) => errors?.[0].extensions?.code ?? errors?.[0].message ?? 'ok'

/** One event, and then silence until the client stops. */
function ticks() {
  const steps = [{ value: { ticks: 'tick' }, done: false }]
  const { open, opened } = gate()
  return {
    next: async () => steps.shift() ?? opened.then(() => ({ done: true })),
    return: async () => ({ done: true, value: open() }),
    [Symbol.asyncIterator]() {
      return this
    },
  }
}

const servers = [
  { server: 'Apollo', platform: 'Express' },
  ...inMatrix({ server: 'Apollo', platform: 'Fastify' }),
  { server: 'Mercurius', platform: 'Fastify' },
]

describe.each(versions.flatMap((nest) => servers.map((on) => ({ nest, version: nest.version, ...on }))))(
  'Nest $version, $server on $platform',
  ({ nest, server, platform }) => {
    const { RateLimit, RateLimitGuard, SkipRateLimit, common, load } = nest
    const { GraphQLModule, Query, ResolveField, Resolver, Subscription } = load('@nestjs/graphql')
    const isApollo = server === 'Apollo'

    function resolver({ onClass = [], a = [], b = [], price = [], onTicks = [], run = ok } = {}) {
      return classOf('Shop', [Resolver('Item'), ...onClass], {
        a: [Query('a'), ...a, run],
        b: [Query('b'), ...b, ok],
        items: [Query('items'), () => [{}, {}, {}]],
        price: [ResolveField('price'), ...price, ok],
        ticks: [Subscription('ticks'), ...onTicks, ticks],
      })
    }

    function graphqlModule({ socketContext, ...own } = {}) {
      const sockets = socketContext ? { context: socketContext } : true
      if (!isApollo) {
        const driver = load('@nestjs/mercurius').MercuriusDriver
        const subscription = { fullWsTransport: true, context: socketContext }
        return GraphQLModule.forRoot({ driver, typeDefs, allowBatchedQueries: true, subscription, ...own })
      }
      const off = load('@apollo/server/plugin/disabled')
      return GraphQLModule.forRoot({
        driver: load('@nestjs/apollo').ApolloDriver,
        typeDefs,
        playground: false,
        allowBatchedHttpRequests: true,
        plugins: [off.ApolloServerPluginUsageReportingDisabled(), off.ApolloServerPluginSchemaReportingDisabled()],
        subscriptions: { 'graphql-ws': sockets },
        ...own,
      })
    }

    async function start(options, type = resolver(), { graphql, path = '/graphql', ...more } = {}) {
      const host = await nest.start(options, {
        platform,
        imports: [graphqlModule(graphql)],
        providers: [type],
        ...more,
      })
      const post = (body, headers = {}) =>
        fetch(`http://${host}${path}`, {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...headers },
          body: JSON.stringify(typeof body === 'string' ? { query: body } : body),
        })
      const ask = async (body, headers) => (await post(body, headers)).json()
      async function outcomes(queries, headers) {
        const found = []
        for (const query of queries) found.push(outcome(await ask(query, headers)))
        return found
      }
      /** Connects anew, and resolves with the operation's first answer. */
      function overSocket(query, headers = {}) {
        class WithHeaders extends WebSocket {
          constructor(url, protocol) {
            super(url, protocol, { headers })
          }
        }
        const client = createClient({ url: `ws://${host}${path}`, webSocketImpl: WithHeaders, retryAttempts: 0 })
        const leave = () => client.dispose()
        onTestFinished(leave)
        return new Promise((resolve) => {
          const next = (result) => resolve({ outcome: outcome(result), leave })
          client.subscribe({ query }, { next, error: (errors) => next({ errors }), complete() {} })
        })
      }
      async function socketOutcomes(query, count, headers) {
        const found = []
        while (found.length < count) found.push((await overSocket(query, headers)).outcome)
        return found
      }
      return { host, post, ask, outcomes, overSocket, socketOutcomes }
    }

    test("the module's limit charges each request once, whatever it holds, and answers 429", async () => {
      const warnings = captureWarnings()
      const { post, host } = await start(hourly(4))
      const responses = []
      for (const body of ['{ x: a y: a b }', [{ query: '{ a }' }, { query: '{ b }' }], '{ __typename }', '{ nope }'])
        responses.push(await post(body))
      expect(responses.map(({ headers }) => headers.get('ratelimit-remaining'))).toEqual(['3', '2', '1', '0'])
      for (const denied of [await post('{ a }'), await fetch(`http://${host}/graphql?query={a}`)]) {
        expect([denied.status, (await denied.json()).title]).toEqual([429, 'Too Many Requests'])
        expect(Number(denied.headers.get('retry-after'))).toBeGreaterThan(0)
      }
      expect(warnings).toEqual([])
    })

    test("follows the endpoint's path, and runs the module's handler", async () => {
      const handler = (_request, _response, context) => ({ type: context.getType() })
      const { post, ask } = await start(hourly(1, { handler }), resolver(), {
        graphql: { path: '/gql', useGlobalPrefix: true },
        path: '/api/gql',
        prepare: (app) => app.setGlobalPrefix('api'),
      })
      expect((await post('{ a }')).status).toBe(200)
      expect(await ask('{ a }')).toEqual({ type: 'http' })
    })

    test("what the module's handler throws reaches Nest's exception filters", async () => {
      const handler = () => Promise.reject(new common.HttpException('Later', 429))
      const { post } = await start({ limit: 0, handler })
      const denied = await post('{ a }')
      expect([denied.status, await denied.json()]).toEqual([429, { statusCode: 429, message: 'Later' }])
    })

    test.each([
      ['memory', () => undefined],
      ['an asynchronous store', asyncStore],
    ])('a method pays for each alias and each operation of a batch, in %s', async (_where, store) => {
      const run = vi.fn(ok)
      const { ask } = await start({ name: 'api', store: store() }, resolver({ a: [RateLimit(hourly(3))], run }))
      const answers = await ask([{ query: '{ x: a y: a b }' }, { query: '{ x: a y: a z: a b }' }])
      expect(run).toHaveBeenCalledTimes(3)
      expect(answers.map(({ data }) => data.b)).toEqual(['ok', 'ok'])
      const errors = answers.flatMap(({ errors = [] }) => errors)
      expect(errors).toMatchObject(Array(2).fill({ message: 'Too Many Requests', extensions: { code: LIMITED } }))
      expect(errors[0].extensions.retryAfterMs).toBeGreaterThan(3_000_000)
    })

    test("a class's fields share its limit, except one that is skipped", async () => {
      const { outcomes } = await start({}, resolver({ onClass: [RateLimit(hourly(5))], b: [SkipRateLimit()] }))
      expect(await outcomes(['{ a }', '{ items { price } }', '{ a }', '{ b }'])).toEqual(['ok', 'ok', LIMITED, 'ok'])
    })

    test.each([[[]], [['guards']]])('a field resolver pays for each run, with enhancers %j', async (enhancers) => {
      const graphql = { fieldResolverEnhancers: enhancers }
      const { ask } = await start({}, resolver({ price: [RateLimit(hourly(2))] }), { graphql })
      const answer = await ask('{ items { price } }')
      expect([answer.data.items.map(({ price }) => price), outcome(answer)]).toEqual([['ok', 'ok', null], LIMITED])
    })

    class Lenient extends RateLimitGuard {
      canActivate(context) {
        return 'x-staff' in context.getArgs()[2].req.headers || super.canActivate(context)
      }
    }
    test.each([
      ['global', [{ ...nest.globalGuard, useClass: Lenient }], []],
      ["the class's", [], [common.UseGuards(Lenient)]],
    ])('a guard that extends ours may exempt a field resolver, if it is %s', async (_where, guards, onClass) => {
      const { outcomes } = await start({}, resolver({ onClass, price: [RateLimit(hourly(2))] }), { guards })
      const query = ['{ items { price } }']
      expect([await outcomes(query, { 'x-staff': 'yes' }), await outcomes(query)]).toEqual([['ok'], [LIMITED]])
    })

    test('limits a request-scoped resolver whose schema comes from its code', async () => {
      const decorators = [Resolver(), common.Injectable({ scope: common.Scope.REQUEST })]
      const type = classOf('Coded', decorators, { coded: [Query(() => String), RateLimit(hourly(1)), ok] })
      const { outcomes } = await start({}, type, { graphql: { typeDefs: undefined, autoSchemaFile: true } })
      expect(await outcomes(['{ coded }', '{ coded }'])).toEqual(['ok', LIMITED])
    })

    test("callbacks get each alias's own context, and the user that a guard has set", async () => {
      const signIn = { canActivate: (context) => Boolean(Object.assign(context.getArgs()[2].req, { user: 'ann' })) }
      const key = vi.fn(async (request) => request.user)
      const limit = RateLimit(hourly(5, { key, cost: (_request, context) => context.getArgs()[1].n }))
      const type = resolver({ a: [common.UseGuards(signIn, RateLimitGuard), limit] })
      const { ask, socketOutcomes } = await start({ global: false }, type, { guards: [] })
      expect((await ask('{ x: a(n: 4) y: a(n: 2) z: a(n: 1) }')).data).toEqual({ x: 'ok', y: null, z: 'ok' })
      if (isApollo) expect(await socketOutcomes('{ a(n: 1) }', 1)).toEqual([LIMITED])
      expect(new Set(key.mock.settledResults.map(({ value }) => value))).toEqual(new Set(['ann']))
    })

    const shared = { mine: true }
    test.each([
      ['the default context', {}],
      ['a context of its own', { context: () => ({ req: { headers: {} } }) }],
      ['one object as every context', { context: shared, socketContext: () => shared }],
    ])('with %s, a client that reconnects keeps its count, by the address behind the proxy', async (_what, graphql) => {
      const warnings = captureWarnings()
      const type = resolver({ onClass: [RateLimit(hourly(2))] })
      const { outcomes, socketOutcomes } = await start({}, type, { graphql, trustsProxy: true })
      const [ann, bob] = ['192.0.2.1', '192.0.2.2'].map((address) => ({ 'x-forwarded-for': address }))
      expect(await socketOutcomes('subscription { ticks }', 3, ann)).toEqual(['ok', 'ok', LIMITED])
      expect(await socketOutcomes('subscription { ticks }', 1, bob)).toEqual(['ok'])
      expect([await outcomes(['{ a }'], ann), await outcomes(['{ a }', '{ a }'], bob)]).toEqual([
        [LIMITED],
        ['ok', LIMITED],
      ])
      expect(warnings).toEqual([])
    })

    test("over a WebSocket, each operation is charged once to the module's limit", async () => {
      const { socketOutcomes, post } = await start(hourly(2))
      expect(await socketOutcomes('{ x: a y: a }', 3)).toEqual(['ok', 'ok', LIMITED])
      expect((await post('{ a }')).status).toBe(429)
    })

    if (isApollo && nest.version === 11) {
      test('subscriptions-transport-ws shares the count of its address', async () => {
        const graphql = { subscriptions: { 'subscriptions-transport-ws': {} } }
        const { host, outcomes } = await start({}, resolver({ onClass: [RateLimit(hourly(1))] }), { graphql })
        const socket = new WebSocket(`ws://${host}/graphql`, 'graphql-ws')
        onTestFinished(() => socket.terminate())
        await once(socket, 'open')
        socket.send('{"type":"connection_init"}')
        await once(socket, 'message')
        socket.send('{"type":"start","id":"1","payload":{"query":"subscription { ticks }"}}')
        expect(String(await once(socket, 'message'))).toContain('"tick"')
        expect(await outcomes(['{ a }'])).toEqual([LIMITED])
      })
    }

    test('a field holds its slot while it runs, and a subscription until it ends', async () => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const refusing = common.UseGuards({ canActivate: () => false })
      const type = resolver({ onClass: [RateLimit(options)], b: [refusing], run: () => opened.then(ok) })
      const { outcomes, overSocket } = await start({}, type)
      const slow = outcomes(['{ a }'])
      await untilHeld(1)
      expect(await outcomes(['{ a }'])).toEqual([LIMITED])
      open()
      expect(await slow).toEqual(['ok'])
      expect(await outcomes(['{ b }', '{ a }'])).toEqual([expect.stringMatching(/forbidden/i), 'ok'])
      const subscription = await overSocket('subscription { ticks }')
      expect([subscription.outcome, await outcomes(['{ a }'])]).toEqual(['ok', [LIMITED]])
      await subscription.leave()
      await untilHeld(0)
    })

    test("the module's slot is held for a whole request", async () => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const run = vi.fn(() => opened.then(ok))
      const { post } = await start(options, resolver({ run }))
      const slow = post('{ a }')
      await until(() => expect(run).toHaveBeenCalled())
      expect((await post('{ b }')).status).toBe(429)
      open()
      await slow
      await untilHeld(0)
    })

    test("count: 'failures' keeps the charge of a field that throws", async () => {
      const run = (_root, { n }) => (n ? 'ok' : Promise.reject(new Error('wrong')))
      const { ask } = await start({}, resolver({ a: [RateLimit(hourly(1, { count: 'failures' }))], run }))
      const messages = []
      for (const n of [1, 1, 0, 1]) messages.push((await ask(`{ a(n: ${n}) }`)).errors?.[0].message)
      expect(messages).toEqual([undefined, undefined, 'wrong', 'Too Many Requests'])
    })

    test('shed covers the endpoint', async () => {
      const { open, opened } = gate()
      const run = vi.fn(() => opened.then(ok))
      const prepare = (app) => nest.shed(app, { concurrency: 1, maxWait: 0 })
      const { post } = await start({}, resolver({ run }), { prepare })
      const slow = post('{ a }')
      await until(() => expect(run).toHaveBeenCalled())
      expect((await post('{ b }')).status).toBe(503)
      open()
      expect((await slow).status).toBe(200)
    })

    test('start-up finds a decorator without the guard, and refuses a handler', async () => {
      const warnings = captureWarnings()
      await start({}, resolver({ price: [RateLimit()] }), { guards: [] })
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_NOT_GUARDED', message: expect.stringContaining('Shop.price') }])
      await expect(start({}, resolver({ a: [RateLimit({ handler: ok })] }))).rejects.toThrow(/Shop\.a.*"handler"/)
    })

    test('overriding the guard lifts every limit', async () => {
      const override = (builder) => builder.overrideGuard(RateLimitGuard).useValue({ canActivate: () => true })
      const { ask } = await start({ limit: 0 }, resolver({ onClass: [RateLimit({ limit: 0 })] }), { override })
      expect((await ask('{ items { price } }')).data.items[0]).toEqual({ price: 'ok' })
    })
  },
)
