import type { Type } from '@nestjs/common'
import type { ModulesContainer } from '@nestjs/core'
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { type DriverOptions, notingOrigins } from './graphql-origin.js'
import type { RouteLimits } from './route-limits.js'

/** What serves one `GraphQLModule`, such as Apollo's or Mercurius's. */
export interface Driver {
  start(options: DriverOptions): unknown
}

export function driversOf(modules: ModulesContainer): Driver[] {
  return [...modules.values()]
    .filter(({ providers }) => providers.has('GqlModuleOptions'))
    .flatMap(({ providers }) => [...providers.values()].map(({ instance }) => instance as Driver))
    .filter((instance) => typeof instance?.start === 'function' && 'mergeDefaultOptions' in instance)
}

/**
 * A driver adds its endpoint past Nest's router, where no guard runs. This puts the module's limit in front of it, so
 * that a request costs the same whether it holds a batch, no resolver's field or no valid query.
 */
export function watchDriver(driver: Driver, limits: RouteLimits): void {
  const { start } = driver

  function graphql(request: object, response: object, next: (error?: Error) => void): void {
    const context = new ExecutionContextHost([request, response, next], driver.constructor as Type, graphql)
    const admitted = limits.admit(limits.shared, context)
    if (admitted === true) next()
    else admitted.then((proceeds) => proceeds && next(), next)
  }

  function limitEndpoint({ path = '/graphql', prefix = '' }: DriverOptions): void {
    const { adapter, isFastify } = limits.platform
    if (!isFastify) {
      adapter?.use(path, graphql)
      return
    }
    const url = tidy(`${prefix}/${path}`)
    const fastify: FastifyInstance = adapter?.getInstance()
    function preHandler(request: FastifyRequest, reply: FastifyReply, done: (error?: Error) => void): void {
      // The root's error handler runs Nest's filters. Mercurius has its own, which would answer 200.
      const toFilters = async (error: Error): Promise<void> => fastify.errorHandler(error, request, reply)
      // A WebSocket pays for each operation instead.
      if (Reflect.get(request.raw, 'upgrade')) done()
      else graphql(request, reply, (error) => (error ? void toFilters(error).catch(done) : done()))
    }
    fastify.addHook('onRoute', (route) => {
      if (tidy(route.url) === url) route.preHandler = [...[route.preHandler ?? []].flat(), preHandler]
    })
  }

  driver.start = (options) => {
    if (limits.shared.length > 0) limitEndpoint(options)
    return start.call(driver, notingOrigins(options))
  }
}

function tidy(path: string): string {
  return path.split('/').filter(Boolean).join('/')
}
