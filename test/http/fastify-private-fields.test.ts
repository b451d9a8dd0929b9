import { createRequire } from 'node:module'
import { rateLimit, shed } from '@spillway/fastify'
import { expect, onTestFinished, test } from 'vitest'
import { captureWarnings, warning } from './warnings.js'

// A real Fastify, but one that has renamed the symbol under which it keeps a request's route.
const require = createRequire(import.meta.url)
require('fastify/lib/symbols.js').kRouteContext = Symbol('fastify.renamed')
const Fastify = require('fastify')

const SLOTS = { algorithm: 'concurrency', limit: 1 }
const CONTEXT = Symbol('fastify.context')

/** Sends two requests, and returns the warnings. `context` is left where Fastify used to keep the route. */
async function warningsOf(plugin, options, context?) {
  const warnings = captureWarnings()
  const app = Fastify()
  onTestFinished(() => app.close())
  if (context) app.addHook('onRequest', async (request) => void Object.assign(request, { [CONTEXT]: context }))
  await app.register(plugin, options)
  app.get('/', async () => 'ok')
  for (const _ of [1, 2]) expect((await app.inject('/')).body).toBe('ok')
  return warnings
}

test.each([
  ['a concurrency limit finds no route', rateLimit, SLOTS, undefined],
  ['shed finds no route', shed, {}, undefined],
  ['the route has no handler', rateLimit, SLOTS, { preParsing: null }],
  ['the route has no preParsing hooks', rateLimit, SLOTS, { handler() {} }],
])('one warning gives the remedy when %s, and requests still pass', async (_, plugin, options, context) => {
  expect(await warningsOf(plugin, options, context)).toEqual([
    warning('SPILLWAY_UNSUPPORTED_FASTIFY', expect.stringMatching(/^Fastify 5\..*update Spillway/)),
  ])
})

test('there is no warning when the fields are there', async () => {
  expect(await warningsOf(rateLimit, SLOTS, { handler() {}, preParsing: null })).toEqual([])
})

test('there is no warning for a limit that holds no slots', async () => {
  expect(await warningsOf(rateLimit, {})).toEqual([])
})
