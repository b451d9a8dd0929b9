import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import { until } from '../http/until.js'
import { captureWarnings } from '../http/warnings.js'
import { classOf, versions } from './versions.js'

const ok = () => 'ok'

async function statuses(host, count) {
  const found = []
  while (found.length < count) found.push((await fetch(`http://${host}/`)).status)
  return found
}

describe.each(versions)('Nest $version', (nest) => {
  const { RateLimit, RateLimitGuard, SkipRateLimit, start, globalGuard } = nest
  const { Controller, Get, Injectable, Scope, SetMetadata, UseGuards } = nest.common
  const own = (limit) => RateLimit({ limit, window: '1h' })
  const home = (onClass = [], onMethod = []) =>
    classOf('Home', [Controller(), ...onClass], { home: [Get(), ...onMethod, ok] })

  test.each([
    ['a limit under a skip', [[SkipRateLimit()], [own(2)]], 2],
    ['a limit two classes under a skip', [[SkipRateLimit()], [], [own(2)], []], 2],
    ['a limit under a skipped limit', [[own(1)], [SkipRateLimit()], [own(2)]], 2],
    ['a skip under a limit', [[own(1)], [SkipRateLimit()]], 4],
    ['a limit under a limit', [[own(1)], [own(2)]], 1],
  ])('inheritance: %s', async (_case, [onBase, ...below], admitted) => {
    const type = below.reduce((Base, decorators) => classOf('Child', decorators, {}, Base), home(onBase))
    const found = await statuses(await start({ limit: 3 }, { controllers: [type] }), 4)
    expect(found.filter((status) => status === 200)).toHaveLength(admitted)
  })

  test.each([true, false])(
    'a handler proxied for each instance is limited and let go (metadata: %s)',
    async (copies) => {
      setFlagsFromString('--expose-gc')
      const instances = []
      class Proxied extends home([], [own(8)]) {
        constructor() {
          super()
          instances.push(new WeakRef(this))
          const method = this.home
          this.home = new Proxy(method, { apply: (target, _this, args) => target.apply(this, args) })
          for (const key of copies ? Reflect.getMetadataKeys(method) : [])
            Reflect.defineMetadata(key, Reflect.getMetadata(key, method), this.home)
        }
      }
      Controller({ scope: Scope.REQUEST })(Proxied)
      const found = await statuses(await start({}, { controllers: [Proxied] }), 10)
      expect(found).toEqual([...Array(8).fill(200), 429, 429])
      await until(() => {
        runInNewContext('gc')()
        // Nest itself keeps the first instance, and a socket that is kept alive may hold its last request.
        expect(instances.slice(1, 6).filter((instance) => instance.deref())).toEqual([])
      })
    },
  )

  test('callbacks and the handler get the context', async () => {
    const names = (context) => `${context.getClass().name}.${context.getHandler().name}`
    const skip = (_request, context) => names(context) !== 'Home.home'
    const handler = (_request, _response, context) => names(context)
    const host = await start({ limit: 0, skip, handler }, { controllers: [home()] })
    expect(await (await fetch(`http://${host}/`)).text()).toBe('Home.home')
  })

  describe.each([
    ['useClass', [globalGuard], []],
    ['useExisting', [{ provide: globalGuard.provide, useExisting: RateLimitGuard }], []],
    ['useExisting of its own', [RateLimitGuard, { provide: globalGuard.provide, useExisting: RateLimitGuard }], []],
    ['@UseGuards', [], [UseGuards(RateLimitGuard)]],
  ])('in a test of an app with %s', (_how, guards, onClass) => {
    const pass = { canActivate: () => true }
    test.each([
      ['no override', (builder) => builder, [200, 429]],
      ['overrideGuard', (builder) => builder.overrideGuard(RateLimitGuard).useValue(pass), [200, 200]],
      ['overrideProvider', (builder) => builder.overrideProvider(RateLimitGuard).useValue(pass), [200, 200]],
    ])('%s gives no warning', async (_what, override, expected) => {
      const warnings = captureWarnings()
      const host = await start({}, { controllers: [home(onClass, [own(1)])], guards, override })
      expect([await statuses(host, 2), warnings]).toEqual([expected, []])
    })
  })

  const service = (onClass, onMethod) => ({
    providers: [classOf('Mail', [Injectable(), ...onClass], { send: [...onMethod, ok] })],
  })
  function withProperty() {
    const type = home()
    own(1)(type.prototype, 'arrow')
    return { controllers: [type] }
  }
  test('start-up passes over providers of any kind', async () => {
    const warnings = captureWarnings()
    const values = [0, 'text', null, ok, async () => {}, Map, new Map(), Object.create(null), new Proxy({}, {})]
    const providers = values.map((useValue, index) => ({ provide: `value ${index}`, useValue }))
    const host = await start({}, { controllers: [home([own(1)])], providers })
    expect([await statuses(host, 2), warnings]).toEqual([[200, 429], []])
  })

  const pattern = SetMetadata('microservices:pattern', ['sum'])
  test.each([
    ['Mail.send', () => service([], [own(1)])],
    ['Mail', () => service([own(1)], [])],
    ['Home.arrow', withProperty],
    ['Sub.helper', () => ({ controllers: [classOf('Sub', [], { helper: [own(1), ok] }, home())] })],
    ['Sub.sum', () => ({ controllers: [classOf('Sub', [own(1)], { sum: [pattern, ok] }, home())] })],
  ])('start-up finds the decorator on %s, which nothing enforces', async (place, metadata) => {
    const warnings = captureWarnings()
    await start({}, metadata())
    const message = expect.stringContaining(`on ${place} does nothing`)
    expect(warnings).toMatchObject([{ code: 'SPILLWAY_NOT_GUARDED', message }])
  })
})

test('an app without GraphQL or gateways works where their packages are missing, and the adapter asks for none', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(import.meta.dirname, 'programs/plain.cjs')])
  expect(JSON.parse(stdout)).toEqual({ statuses: [200, 429], askedByAdapter: [] })
})
