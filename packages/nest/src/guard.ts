import { type CanActivate, Dependencies, type ExecutionContext, Injectable, Optional } from '@nestjs/common'
import { invalidOption, warnOnce } from '@spillway/core/internal'
import { declaredOn } from './decorators.js'
import type { Limit, RouteLimits } from './route-limits.js'

/** Where the module leaves the app's limits for every copy of the guard. The platform is known only when the app starts. */
export class RouteLimitsHost {
  routes!: RouteLimits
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
    if (context.getType() !== 'http') {
      warnIfDeclared(context)
      return true
    }
    const limits = this.#host.routes.of(context.getClass(), context.getHandler())
    return this.#enforce(limits, 0, context.getArgByIndex(0), context.getArgByIndex(1))
  }

  #enforce(limits: readonly Limit[], first: number, request: object, response: object): true | Promise<true> {
    for (let index = first; index < limits.length; index++) {
      const { gate, handler } = limits[index]
      const verdict = gate.check(request, response)
      if (verdict === 'proceed') continue
      return this.#host.routes.platform
        .act(verdict, handler, request, response)
        .then((proceeds) => (proceeds ? this.#enforce(limits, index + 1, request, response) : halt()))
    }
    return true
  }
}

// The constructor reports a missing module. Nest's own error would name a class that the app has never heard of.
Optional()(RateLimitGuard, undefined, 0)

/**
 * Stops a request that has its answer, as middleware does by not calling `next`. For false or an error, Nest's exception
 * filters would answer a second time. Nothing refers to the promise, so it is collected with the request.
 */
function halt(): Promise<never> {
  return new Promise(() => {})
}

function warnIfDeclared(context: ExecutionContext): void {
  const [owner, handler] = [context.getClass(), context.getHandler()]
  if (!handler || declaredOn(handler).length === 0) return
  const risk = `@RateLimit on ${owner.name}.${handler.name} does nothing, since the guard limits only HTTP routes`
  warnOnce(handler, 'SPILLWAY_NOT_GUARDED', `${risk}: call a limiter from createLimiter() in that method.`)
}
