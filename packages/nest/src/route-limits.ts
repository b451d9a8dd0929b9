import type { Type } from '@nestjs/common'
import {
  type AnyGate,
  checkOptionNames,
  createGate,
  flag,
  GATE_OPTIONS,
  type Inheritance,
  pick,
  routeOptions,
} from '@spillway/core/internal'
import { type Declaration, declaredOn, isSkipped } from './decorators.js'
import type { Handler, RateLimitOptions } from './options.js'
import type { Platform } from './platform.js'

const OPTIONS: readonly string[] = [...GATE_OPTIONS, 'global']

/** One limit, of the module or of a decorator. */
export interface Limit {
  readonly gate: AnyGate<object, object>
  readonly handler: Handler | undefined
  readonly global: boolean
}

/** The limits of one app, and which of them apply to each route. */
export class RouteLimits {
  readonly platform: Platform
  readonly #options: RateLimitOptions
  readonly #moduleLimit: Limit
  /** By controller first, since controllers that extend one class share its methods and its decorators. */
  readonly #routes = new Map<Type, Map<object, readonly Limit[]>>()
  readonly #declared = new Map<Type, Map<Declaration, Limit>>()
  readonly #nameCounts = new Map<string, number>()

  constructor(platform: Platform, options: RateLimitOptions) {
    checkOptionNames(options, OPTIONS)
    this.platform = platform
    this.#options = options
    this.#moduleLimit = this.#create(options)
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
      checkOptionNames(options, OPTIONS)
      const merged = routeOptions(this.#options, this.#moduleLimit.gate, options, this.#distinct(place))
      return keep(this.#declared, controller, declaration, this.#create(...merged))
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

  #create(options: RateLimitOptions, inherited?: Inheritance): Limit {
    const { handler, global = true } = options
    const gate = createGate(this.platform.framework, pick(options, GATE_OPTIONS), inherited)
    return { gate, handler, global: flag('global', global) }
  }
}

function keep<Key, Value>(maps: Map<Type, Map<Key, Value>>, controller: Type, key: Key, value: Value): Value {
  maps.set(controller, (maps.get(controller) ?? new Map()).set(key, value))
  return value
}
