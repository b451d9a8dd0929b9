import { type CanActivate, Dependencies, type ExecutionContext, Injectable, Optional } from '@nestjs/common'
import { invalidOption } from '@spillway/core/internal'
import type { RouteLimits } from './route-limits.js'

interface Transport {
  admit(context: ExecutionContext): boolean | Promise<boolean>
}

/** Where the module leaves the app's limits for every copy of the guard. It stays empty if a test has replaced the guard. */
export class RouteLimitsHost {
  routes: RouteLimits | undefined
  resolvers: Transport | undefined
  gateways: Transport | undefined
}

/**
 * Enforces the module's limit and those of `@RateLimit`. List it after the guard that signs the user in.
 *
 * @example providers: [{ provide: APP_GUARD, useClass: RateLimitGuard }]
 */
@Injectable()
@Dependencies(RouteLimitsHost)
export class RateLimitGuard implements CanActivate {
  readonly #host: RouteLimitsHost

  /** Nest makes it, from the module's private providers. */
  constructor(host: unknown)
  constructor(host: RouteLimitsHost) {
    if (!host) {
      const remedy = 'import RateLimitModule.forRoot(options), and use app.get(RateLimitGuard) in place of new'
      throw invalidOption('RateLimitModule', host, remedy)
    }
    this.#host = host
  }

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const { routes, resolvers, gateways } = this.#host
    const type = context.getType<string>()
    if (type === 'graphql') return resolvers?.admit(context) ?? true
    if (type === 'ws') return gateways?.admit(context) ?? true
    if (type !== 'http' || !routes) return true
    const admitted = routes.admit(routes.of(context.getClass(), context.getHandler()).all, context)
    return admitted === true || admitted.then(orHalt)
  }
}

// The constructor reports a missing module. Nest's own error would name a class that the app has never heard of.
Optional()(RateLimitGuard, undefined, 0)

/** Whether a guard, as an instance or a class, is ours or extends it. */
export function isOurGuard(guard: unknown): boolean {
  return guard === RateLimitGuard || (typeof guard === 'function' ? guard.prototype : guard) instanceof RateLimitGuard
}

/**
 * Stops a request that has its answer, as middleware does by not calling `next`. For false or an error, Nest's exception
 * filters would answer a second time. Nothing refers to the promise, so it is collected with the request.
 */
function orHalt(proceeds: boolean): true | Promise<never> {
  return proceeds || new Promise(() => {})
}
