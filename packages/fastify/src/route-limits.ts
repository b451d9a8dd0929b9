import { checkOptionNames, routeOptions } from '@spillway/core/internal'
import { LIMIT_OPTIONS, Limit } from './limit.js'
import type { RateLimitOptions } from './options.js'

/** The limits that routes ask for in `config.rateLimit`, under one registration of the plugin. */
export class RouteLimits {
  /** Whether any limit so far is enforced in `preHandler`. A route's limit is made by its first `onRequest`. */
  usePreHandler = false
  readonly #pluginOptions: RateLimitOptions
  readonly #pluginLimit: Limit
  /** By the route's options and then its name, which makes the twins that Fastify registers for a route one limit. */
  readonly #limits = new WeakMap<RateLimitOptions, Map<string, Limit>>()

  constructor(pluginOptions: RateLimitOptions, pluginLimit: Limit) {
    this.#pluginOptions = pluginOptions
    this.#pluginLimit = pluginLimit
  }

  of(options: RateLimitOptions, route: string): Limit {
    let limit = this.#limits.get(options)?.get(route)
    if (limit === undefined) {
      limit = this.#create(options, route)
      this.usePreHandler ||= limit.hook === 'preHandler'
      this.#limits.set(options, (this.#limits.get(options) ?? new Map()).set(route, limit))
    }
    return limit
  }

  #create(options: RateLimitOptions, route: string): Limit {
    checkOptionNames(options, LIMIT_OPTIONS, 'config.rateLimit')
    const { gate, hook } = this.#pluginLimit
    const [merged, inherited] = routeOptions(this.#pluginOptions, gate, options, route)
    return new Limit({ hook, ...merged }, inherited)
  }
}

/** What a route is called in the name of its limit. A not-found handler has no method or URL, only a prefix. */
export function routeName(method: string | readonly string[], url: string | undefined, prefix: string): string {
  if (url === undefined) return `404 ${prefix || '/'}`
  return `${leadingMethod(method)} ${url.length > 1 && url.endsWith('/') ? url.slice(0, -1) : url}`
}

/** One method to stand for a route, so that it has one allowance however it is called. HEAD is GET. */
function leadingMethod(method: string | readonly string[]): string {
  if (typeof method === 'string') return method === 'HEAD' ? 'GET' : method
  return method.includes('GET') || method.includes('HEAD') ? 'GET' : method.toSorted()[0]
}
