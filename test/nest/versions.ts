import { randomUUID } from 'node:crypto'
import { cpSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { customStore } from '@spillway/core'
import { afterAll, onTestFinished } from 'vitest'
import { isMatrix } from '../tiers.js'

/** One major version of Nest, with the adapter loaded against it. */
function nest(version: number, folder: string, loadAdapter) {
  const load = createRequire(join(folder, 'package.json'))
  load('reflect-metadata')
  const common = load('@nestjs/common')
  const core = load('@nestjs/core')
  const spillway = loadAdapter(load)
  const globalGuard = { provide: core.APP_GUARD, useClass: spillway.RateLimitGuard }

  function httpAdapter(platform: string, trustsProxy = false) {
    if (platform === 'Fastify') {
      const { FastifyAdapter } = load('@nestjs/platform-fastify')
      return new FastifyAdapter({ trustProxy: trustsProxy && '127.0.0.1', forceCloseConnections: true })
    }
    const adapter = new (load('@nestjs/platform-express').ExpressAdapter)()
    adapter.set('trust proxy', trustsProxy && 1)
    return adapter
  }

  /** Starts an app on a free port, and returns its host. `override` gets the builder of a testing module. */
  async function start(options, { platform, trustsProxy, guards = [globalGuard], prepare, override, ...parts }) {
    const metadata = {
      ...parts,
      imports: [...(parts.imports ?? []), spillway.RateLimitModule.forRoot(options)],
      providers: [...guards, ...(parts.providers ?? [])],
    }
    const adapter = httpAdapter(platform, trustsProxy)
    const settings = { logger: false, abortOnError: false, forceCloseConnections: true }
    const testing = override && (await override(load('@nestjs/testing').Test.createTestingModule(metadata)).compile())
    const app = testing
      ? testing.createNestApplication(adapter, settings)
      : await core.NestFactory.create(classOf('App', [common.Module(metadata)]), adapter, settings)
    prepare?.(app)
    await app.listen(0, '127.0.0.1')
    onTestFinished(() => app.close())
    return `127.0.0.1:${app.getHttpServer().address().port}`
  }

  return { version, load, start, globalGuard, common, core, ...spillway }
}

/** In place, the adapter would find Nest 12. */
function loadCopy(load) {
  const copy = join(import.meta.dirname, 'v11/dist', randomUUID())
  cpSync(join(import.meta.dirname, '../../packages/nest/dist'), copy, { recursive: true })
  afterAll(() => rmSync(copy, { recursive: true }))
  return load(copy)
}

export const versions = [
  nest(12, join(import.meta.dirname, '..'), (load) => load('@spillway/nest')),
  ...(isMatrix ? [nest(11, join(import.meta.dirname, 'v11'), loadCopy)] : []),
]

/** A class, made without decorator syntax. Each method is its decorators and then its function. */
export function classOf(name: string, decorators, methods = {}, Base = class {}) {
  const { [name]: type } = { [name]: class extends Base {} }
  for (const [method, list] of Object.entries(methods)) {
    const { [method]: value } = { [method]: (...args) => list.at(-1)(...args) }
    const descriptor = { value, configurable: true, writable: true }
    Object.defineProperty(type.prototype, method, descriptor)
    Object.defineProperty(
      type.prototype,
      method,
      Reflect.decorate(list.slice(0, -1), type.prototype, method, descriptor),
    )
  }
  return Reflect.decorate(decorators, type)
}

/** A store that answers in a later turn of the event loop. */
export function asyncStore() {
  const rows = new Map()
  const later = () => new Promise(setImmediate)
  return customStore({
    timeout: '1m',
    read: (key) => later().then(() => rows.get(key)),
    swap: (key, expected, next) => later().then(() => rows.get(key) === expected && Boolean(rows.set(key, next))),
  })
}
