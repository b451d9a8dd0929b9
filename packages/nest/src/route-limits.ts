import type { ExecutionContext, Type } from '@nestjs/common'
import { checkOptionNames, SCOPED_OPTIONS, ScopedLimit } from '@spillway/core/internal'
import { withCalls } from './call.js'
import { Callbacks, type CoreOptions } from './callbacks.js'
import { type Declaration, marksOn } from './decorators.js'
import type { RateLimitOptions } from './options.js'
import type { Platform } from './platform.js'

/** One limit, of the module or of a decorator. */
export type Limit = ScopedLimit<object, object, CoreOptions>

/** A method's limits, the widest first. */
interface Stack {
  readonly declared: readonly Limit[]
  /** With the module's, if it applies to the method as a route. */
  readonly all: readonly Limit[]
}

type ByClass<Key extends object, Value> = WeakMap<Type, WeakMap<Key, Value>>

/** The limits of one app, and which of them apply to each route, GraphQL field and gateway message. */
export class RouteLimits {
  readonly platform: Platform
  /** The module's limit, unless it has `global: false`. */
  readonly shared: readonly Limit[]
  readonly #moduleLimit: Limit
  readonly #callbacks = new Callbacks()
  /** By class first, since classes that extend one base share its methods. Weak, since each instance may have its own. */
  readonly #stacks: ByClass<object, Stack> = new WeakMap()
  readonly #declared: ByClass<Declaration, Limit> = new WeakMap()
  readonly #nameCounts = new Map<string, number>()

  constructor(platform: Platform, options: RateLimitOptions, meetsCalls: boolean) {
    checkOptionNames(options, SCOPED_OPTIONS)
    this.platform = platform
    const framework = meetsCalls ? withCalls(platform.framework) : platform.framework
    this.#moduleLimit = new ScopedLimit(framework, this.#callbacks.adapt(options))
    this.shared = this.#moduleLimit.global ? [this.#moduleLimit] : []
  }

  of(owner: Type, handler: object): Stack {
    return this.#stacks.get(owner)?.get(handler) ?? keep(this.#stacks, owner, handler, this.#stack(owner, handler))
  }

  /** Charges an HTTP request. False means that it has been answered. */
  admit(limits: readonly Limit[], context: ExecutionContext, first = 0): true | Promise<boolean> {
    const request = context.getArgByIndex(0)
    const response = context.getArgByIndex(1)
    this.#callbacks.offer(request, context)
    for (let index = first; index < limits.length; index++) {
      const { gate, handler } = limits[index]
      const verdict = gate.check(request, response)
      if (verdict === 'proceed') continue
      return this.platform
        .act(verdict, handler, request, response, context)
        .then((proceeds) => proceeds && this.admit(limits, context, index + 1))
    }
    return true
  }

  #stack(owner: Type, handler: object): Stack {
    const [onClass, onMethod] = [owner, decoratedMethod(owner, handler)].map(marksOn)
    const [ofClass, ofMethod] = [onClass, onMethod].map(({ declarations }) =>
      declarations.map((declaration) => this.#limitOf(owner, declaration)),
    )
    if (onMethod.skipped) return { declared: [], all: [] }
    if (onClass.skipped) return { declared: ofMethod, all: ofMethod }
    const declared = [...ofClass, ...ofMethod]
    return { declared, all: declared.every((limit) => limit.global) ? [...this.shared, ...declared] : declared }
  }

  #limitOf(owner: Type, declaration: Declaration): Limit {
    const known = this.#declared.get(owner)?.get(declaration)
    if (known) return known
    const { options, method } = declaration
    const place = method === undefined ? owner.name : `${owner.name}.${method}`
    return at(place, () => {
      checkOptionNames(options, SCOPED_OPTIONS)
      const limit = this.#moduleLimit.forRoute(this.#distinct(place), this.#callbacks.adapt(options))
      return keep(this.#declared, owner, declaration, limit)
    })
  }

  /** In a store, limits of one name would share their counts. */
  #distinct(name: string): string {
    const count = (this.#nameCounts.get(name) ?? 0) + 1
    this.#nameCounts.set(name, count)
    return count === 1 ? name : `${name} ${count}`
  }
}

/** Names the decorator in whatever `check` throws. The stack trace leads only to Nest's start-up. */
export function at<Value>(place: string, check: () => Value): Value {
  try {
    return check()
  } catch (error) {
    if (error instanceof Error) error.message = `@RateLimit on ${place}: ${error.message}`
    throw error
  }
}

/** A proxy of a method has its name, but has its decorators only if they were copied. */
function decoratedMethod(owner: Type, handler: object): object {
  if (Reflect.getMetadataKeys(handler).length > 0) return handler
  return owner.prototype[Reflect.get(handler, 'name')] ?? handler
}

function keep<Key extends object, Value>(maps: ByClass<Key, Value>, owner: Type, key: Key, value: Value): Value {
  maps.set(owner, (maps.get(owner) ?? new WeakMap()).set(key, value))
  return value
}
