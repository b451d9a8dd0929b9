import { checkOptionNames, SCOPED_OPTIONS, ScopedLimit } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { fastify } from './framework.js'
import { checkHook, type Hook, type RateLimitOptions } from './options.js'

const OPTIONS: readonly string[] = [...SCOPED_OPTIONS, 'hook']

type Scoped = ScopedLimit<FastifyRequest, FastifyReply, RateLimitOptions>

/** One limit, of the plugin or of a route, and the hook that enforces it. */
export type Limit = Scoped & { readonly hook: Hook }

function withHook(limit: Scoped): Limit {
  return Object.assign(limit, { hook: checkHook(limit.options.hook) })
}

/** The limit of one registration of the plugin, and those that its routes ask for in `config.rateLimit`. */
export class RouteLimits {
  /** Whether any limit so far is enforced in `preHandler`. A route's limit is made by its first `onRequest`. */
  usePreHandler = false
  readonly pluginLimit: Limit
  /** By the route's options and then its name, which makes the twins that Fastify registers for a route one limit. */
  readonly #limits = new WeakMap<RateLimitOptions, Map<string, Limit>>()

  constructor(options: RateLimitOptions) {
    checkOptionNames(options, OPTIONS)
    this.pluginLimit = withHook(new ScopedLimit(fastify, options))
  }

  of(options: RateLimitOptions, route: string): Limit {
    let limit = this.#limits.get(options)?.get(route)
    if (limit === undefined) {
      checkOptionNames(options, OPTIONS, 'config.rateLimit')
      limit = withHook(this.pluginLimit.forRoute(route, options))
      this.usePreHandler ||= limit.hook === 'preHandler'
      this.#limits.set(options, (this.#limits.get(options) ?? new Map()).set(route, limit))
    }
    return limit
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
