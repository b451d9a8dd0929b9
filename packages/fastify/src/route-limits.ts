import { checkOptionNames, INLINE_POLICY_OPTIONS, LIMITER_OPTIONS, pick } from '@spillway/core/internal'
import { LIMIT_OPTIONS, Limit } from './limit.js'
import type { RateLimitOptions } from './options.js'

const NEVER_INHERITED = [
  ...INLINE_POLICY_OPTIONS,
  'policies',
  'plans',
  'limits',
  'limiter',
  'name',
  'global',
  'cost',
  'count',
]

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
    const own: RateLimitOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))
    const { gate } = this.#pluginLimit
    const name = `${gate.name} ${route.replace(/[^ -~]+/g, encodeURIComponent)}`

    // Whatever would clash with the route's own options stays behind too.
    const withheld = [
      ...NEVER_INHERITED,
      // Passed on below with its cache, so that a request is looked up once.
      'apiKey',
      ...(own.limiter ? LIMITER_OPTIONS : []),
      ...(own.apiKey ? ['key', 'plan'] : []),
    ]
    const inheritable = LIMIT_OPTIONS.filter((option) => !withheld.includes(option))
    return new Limit(
      { ...pick(this.#pluginOptions, inheritable), ...(own.limiter ? {} : { name }), ...own },
      { apiKeys: gate.apiKeys, plan: !own.plan && !own.apiKey },
    )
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
