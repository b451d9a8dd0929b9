import serverlessExpress from '@codegenie/serverless-express'
import { customStore } from '@spillway/core'
import { bandwidth as expressBandwidth, rateLimit as expressRateLimit } from '@spillway/express'
import { bandwidth as fastifyBandwidth, rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { bandwidth as koaBandwidth, rateLimit as koaRateLimit } from '@spillway/koa'
import Fastify from 'fastify'
import serverlessHttp from 'serverless-http'
import { describe, expect, test } from 'vitest'
import { expressVersions, koaVersions } from './frameworks.js'
import { gate } from './gate.js'
import { slots } from './slots.js'
import { until } from './until.js'

const forExpress = { bandwidth: expressBandwidth, rateLimit: expressRateLimit }
const forFastify = { bandwidth: fastifyBandwidth, rateLimit: fastifyRateLimit }
const forKoa = { bandwidth: koaBandwidth, rateLimit: koaRateLimit }

/* Each app has one middleware, and answers `/404` with a 404 and whatever `body` gives. */

const expressApps = expressVersions.map(({ name, express }) => ({
  name,
  build: (middleware, options, body) =>
    express()
      .use(forExpress[middleware](options))
      .get('/:status', async (request, response) => response.status(Number(request.params.status)).send(await body())),
}))

const koaApps = koaVersions.map(({ name, Koa }) => ({
  name,
  build: (middleware, options, body) =>
    new Koa().use(forKoa[middleware](options)).use(async (context) => {
      context.body = await body()
      context.status = Number(context.path.slice(1))
    }),
}))

const fastifyApp = {
  name: 'Fastify 5',
  build: (middleware, options, body) =>
    Fastify()
      .register(forFastify[middleware], options)
      .get('/:status', async (request, reply) => reply.code(Number(request.params.status)).send(await body())),
}

const deployments = [
  ...[...expressApps, ...koaApps].map((app) => ({
    ...app,
    wrapper: 'serverless-express',
    wrap: (app) => serverlessExpress({ app }),
  })),
  ...[...expressApps, ...koaApps, fastifyApp].map((app) => ({
    ...app,
    wrapper: 'serverless-http',
    wrap: serverlessHttp,
  })),
]

const gatewayEvent = (path) => ({
  version: '2.0',
  rawPath: path,
  rawQueryString: '',
  headers: { host: 'localhost' },
  requestContext: { http: { method: 'GET', path, sourceIp: '192.0.2.1' } },
})

describe.each(deployments)('$name under $wrapper', ({ build, wrap }) => {
  function deploy(middleware, options, body = () => 'ok') {
    const handler = wrap(build(middleware, options, body))
    const call = (status = 200) => handler(gatewayEvent(`/${status}`), {})
    async function statuses(...asked) {
      const seen = []
      for (const status of asked) seen.push((await call(status)).statusCode)
      return seen
    }
    return { call, statuses }
  }

  test('a slot is held while the handler works, and released when it has answered', async () => {
    const { options, untilHeld } = slots()
    const { open, opened } = gate()
    const app = deploy('rateLimit', options, () => opened.then(() => 'ok'))
    const first = app.call()
    await untilHeld(1)
    expect(await app.statuses(200)).toEqual([429])
    open()
    await first
    expect(await app.statuses(200, 204, 500, 200)).toEqual([200, 204, 500, 200])
  })

  test('successes are refunded, and failures are not', async () => {
    const app = deploy('rateLimit', { limit: 2, window: '1h', count: 'failures' })
    expect(await app.statuses(200, 204, 200, 401, 401, 200)).toEqual([200, 204, 200, 401, 401, 429])
  })

  test('the last failure starts blockFor', async () => {
    const app = deploy('rateLimit', { limit: 1, window: '1h', count: 'failures', blockFor: '1d' })
    await app.call(401)
    await until(async () => expect(Number((await app.call()).headers['retry-after'])).toBeGreaterThan(3600))
  })

  test('a paced body arrives whole', async () => {
    const body = 'x'.repeat(5000)
    expect((await deploy('bandwidth', { limit: 50_000, window: '1s' }, () => body).call()).body).toBe(body)
  })
})

test('a paced body that Express sends in the tick of its request arrives whole', async () => {
  const body = 'x'.repeat(5000)
  const app = expressVersions
    .at(-1)
    .express()
    .use(forExpress.bandwidth({ limit: 50_000, window: '1s' }))
  app.get('/', (_request, response) => response.send(body))
  expect((await serverlessExpress({ app })(gatewayEvent('/'), {})).body).toBe(body)
})

describe('a response whose end waits for a shared store', () => {
  function sharedSlot() {
    const rows = new Map()
    const store = customStore({
      read: async (key) => rows.get(key),
      swap: async (key, expected, next) => rows.get(key) === expected && Boolean(rows.set(key, next)),
    })
    return { name: 'api', algorithm: 'concurrency', limit: 1, store }
  }

  test.each([
    ['returns a value', () => 'second'],
    ['throws', () => Promise.reject(new Error('late'))],
  ])('stands if a Fastify handler that has sent it %s', async (_, goOn) => {
    const app = Fastify().register(fastifyRateLimit, sharedSlot())
    app.get('/', async (_request, reply) => {
      reply.send('first')
      return goOn()
    })
    const handler = serverlessHttp(app)
    for (let call = 0; call < 2; call++)
      expect(await handler(gatewayEvent('/'), {})).toMatchObject({ statusCode: 200, body: 'first' })
  })

  describe.each(deployments.filter(({ name }) => name.startsWith('Express')))('$name under $wrapper', (deployment) => {
    const { express } = expressVersions.find(({ name }) => name === deployment.name)
    const call = (route) => deployment.wrap(express().use(expressRateLimit(sharedSlot()), route))(gatewayEvent('/'), {})

    test('shows that it has ended', async () => {
      let ended = false
      await call((_request, response) => {
        ended = response.end('all').writableEnded
      })
      expect(ended).toBe(true)
    })

    test('does not put a late write before its body', async () => {
      const { body } = await call((_request, response) => {
        response.on('error', () => {})
        response.end('all')
        response.write('late')
      })
      expect(body).toMatch(/^all/)
    })
  })
})
