import type { Type } from '@nestjs/common'
import { checkOptionNames, SCOPED_OPTIONS, ScopedLimit } from '@spillway/core/internal'
import { type Declaration, declaredOn, isSkipped } from './decorators.js'
import type { RateLimitOptions } from './options.js'
import type { Platform } from './platform.js'

/** One limit, of the module or of a decorator. */
export type Limit = ScopedLimit<object, object, RateLimitOptions>

/** The limits of one app, and which of them apply to each route. */
export class RouteLimits {
  readonly platform: Platform
  readonly #moduleLimit: Limit
  /** By controller first, since controllers that extend one class share its methods and its decorators. */
  readonly #routes = new Map<Type, Map<object, readonly Limit[]>>()
  readonly #declared = new Map<Type, Map<Declaration, Limit>>()
  readonly #nameCounts = new Map<string, number>()

  constructor(platform: Platform, options: RateLimitOptions) {
    checkOptionNames(options, SCOPED_OPTIONS)
    this.platform = platform
    this.#moduleLimit = new ScopedLimit(platform.framework, options)
  }

  /** A route's limits, the widest first. */
  of(controller: Type, handler: object): readonly Limit[] {
    return (
      this.#routes.get(controller)?.get(handler) ??
      keep(this.#routes, controller, handler, this.#stack(controller, handler))
    )
  }

  #stack(controller: Type, handler: object): readonly Limit[] {
    const [ofController, ofMethod] = [controller, handler].map((target) =>
      declaredOn(target).map((declaration) => this.#limitOf(controller, declaration)),
    )
    if (isSkipped(handler)) return []
    if (isSkipped(controller)) return ofMethod
    const stack = [this.#moduleLimit, ...ofController, ...ofMethod]
    return stack.every((limit) => limit.global) ? stack : stack.slice(1)
  }

  #limitOf(controller: Type, declaration: Declaration): Limit {
    const known = this.#declared.get(controller)?.get(declaration)
    if (known) return known
    const { options, method } = declaration
    const place = method === undefined ? controller.name : `${controller.name}.${method}`
    try {
      checkOptionNames(options, SCOPED_OPTIONS)
      return keep(this.#declared, controller, declaration, this.#moduleLimit.forRoute(this.#distinct(place), options))
    } catch (error) {
      // The stack trace leads to Nest's start-up, and not to the decorator.
      if (error instanceof Error) error.message = `@RateLimit on ${place}: ${error.message}`
      throw error
    }
  }

  /** In a store, limits of one name would share their counts. */
  #distinct(name: string): string {
    const count = (this.#nameCounts.get(name) ?? 0) + 1
    this.#nameCounts.set(name, count)
    return count === 1 ? name : `${name} ${count}`
  }
}

function keep<Key, Value>(maps: Map<Type, Map<Key, Value>>, controller: Type, key: Key, value: Value): Value {
  maps.set(controller, (maps.get(controller) ?? new Map()).set(key, value))
  return value
}
