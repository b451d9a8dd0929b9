import { SetMetadata } from '@nestjs/common'
import { invalidOption } from '@spillway/core/internal'
import type { RateLimitOptions } from './options.js'

const DECLARED = 'spillway:limits'
const SKIPPED = 'spillway:skip'

/** One use of `@RateLimit`. */
export interface Declaration {
  readonly options: RateLimitOptions
  /** Undefined on a class. */
  readonly method: string | undefined
}

/**
 * A limit on top of the module's: for one route, GraphQL field or gateway message, or for all of a class's together.
 *
 * @example
 * \@Get('search')
 * \@RateLimit({ limit: 5, window: '10s' })
 * search() {}
 */
export function RateLimit(options?: RateLimitOptions): ClassDecorator & MethodDecorator
export function RateLimit(options: RateLimitOptions = {}, ...rest: unknown[]): ClassDecorator & MethodDecorator {
  if (typeof options === 'function' || rest.length > 0) {
    throw invalidOption('@RateLimit', options, 'write @RateLimit(options), with the call and one object')
  }
  return (target: object, method?: string | symbol, descriptor?: PropertyDescriptor): void => {
    const decorated = descriptor?.value ?? target
    // Decorators are applied from the bottom up, and limits run from the top down.
    Reflect.defineMetadata(DECLARED, [{ options, method: method?.toString() }, ...declaredOn(decorated)], decorated)
  }
}

/** Exempts a method from every limit, though not a GraphQL request from the module's. On a class, it leaves only the limits that its methods declare. */
export function SkipRateLimit(): ClassDecorator & MethodDecorator
export function SkipRateLimit(...given: unknown[]): ClassDecorator & MethodDecorator {
  // Otherwise @SkipRateLimit(false) would skip.
  if (given.length > 0) throw invalidOption('@SkipRateLimit', given[0], 'write @SkipRateLimit(), with no argument')
  return SetMetadata(SKIPPED, true)
}

/** What the decorators on a class or a method ask for. */
export interface Marks {
  readonly declarations: readonly Declaration[]
  readonly skipped: boolean
}

/** A class has its base's decorators too, except that its own `@RateLimit` overrules a `@SkipRateLimit()` further up. */
export function marksOn(classOrHandler: object): Marks {
  const declarations: Declaration[] = []
  for (let target = classOrHandler; target; target = Object.getPrototypeOf(target)) {
    const skipped = Reflect.hasOwnMetadata(SKIPPED, target)
    if (skipped && declarations.length > 0) break
    declarations.push(...declaredOn(target))
    if (skipped) return { declarations, skipped }
  }
  return { declarations, skipped: false }
}

function declaredOn(target: object): readonly Declaration[] {
  return Reflect.getOwnMetadata(DECLARED, target) ?? []
}
