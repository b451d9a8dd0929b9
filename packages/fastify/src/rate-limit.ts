import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify'
import fastifyPlugin from 'fastify-plugin'
import type { Hook, RateLimitOptions } from './options.js'
import { type Limit, RouteLimits, routeName } from './route-limits.js'
import { type Done, enforce } from './verdict.js'

/** Child instances inherit this, so a route's instance always holds the registration nearest to the route. */
const nearest: unique symbol = Symbol('spillway.routeLimits')
type Instance = FastifyInstance & { [nearest]?: RouteLimits }

async function register(app: Instance, options: RateLimitOptions): Promise<void> {
  const routeLimits = new RouteLimits(options)
  const { pluginLimit } = routeLimits
  const isNearest = (instance: Instance): boolean => instance[nearest] === routeLimits
  // A dry run beside another registration must not take over the routes' limits, which would switch them off.
  if (!pluginLimit.gate.dryRun || !Object.hasOwn(app, nearest)) app[nearest] = routeLimits
  if (!app.hasRequestDecorator('rateLimit')) app.decorateRequest('rateLimit', undefined)

  const unrouted = new WeakSet<FastifyRequest>()
  /** callNotFound() leads to the not-found handler through its preHandler hooks alone. */
  function isDue(limit: Limit, hook: Hook, request: FastifyRequest): boolean {
    if (!request.is404 || limit.hook === 'preHandler') return limit.hook === hook
    if (hook === 'preHandler') return !unrouted.has(request)
    unrouted.add(request)
    return true
  }

  function enforceDue(hook: Hook, request: FastifyRequest, reply: FastifyReply, done: Done): void {
    const { config, method, url } = request.routeOptions
    const route = config?.rateLimit
    const own =
      route !== undefined &&
      route !== false &&
      isNearest(request.server) &&
      routeLimits.of(route, routeName(method, url, request.server.prefix))
    const next: Done =
      own && isDue(own, hook, request)
        ? (error) => (error ? done(error) : enforce(own.gate, own.handler, request, reply, done))
        : done
    const exempt = route === false || route?.global === false
    if (!exempt && pluginLimit.global && pluginLimit.hook === hook)
      enforce(pluginLimit.gate, pluginLimit.handler, request, reply, next)
    else next()
  }

  // Hooks on the instance cover every route, whenever it was declared. onRoute misses some, so it only checks early.
  app.addHook('onRequest', (request, reply, done) => enforceDue('onRequest', request, reply, done))
  app.addHook('preHandler', (request, reply, done) => {
    if (pluginLimit.hook === 'preHandler' || routeLimits.usePreHandler || request.is404)
      enforceDue('preHandler', request, reply, done)
    else done()
  })
  app.addHook('onRoute', function ({ config, method, url }) {
    const route = config?.rateLimit
    if (route !== undefined && route !== false && isNearest(this))
      routeLimits.of(route, routeName(method, url, this.prefix))
  })
}

/**
 * A plugin that limits requests: by default 60 a minute for each address.
 *
 * @example
 * await app.register(rateLimit, { algorithm: 'token-bucket' })
 * app.post('/search', { config: { rateLimit: { limit: 5, window: '10s' } } }, search)
 */
export const rateLimit: FastifyPluginAsync<RateLimitOptions> = fastifyPlugin(register, {
  fastify: '5.x',
  name: '@spillway/fastify',
})
