import { SetMetadata } from '@nestjs/common'
import { invalidOption } from '@spillway/core/internal'
import type { RateLimitOptions } from './options.js'

const DECLARED = 'spillway:limits'
const SKIPPED = 'spillway:skip'

/** One use of `@RateLimit`. */
export interface Declaration {
  readonly options: RateLimitOptions
  /** Undefined on a controller. */
  readonly method: string | undefined
}

/**
 * A limit on top of the module's: for one route, or for all of a controller's routes together.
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

/** Exempts a route from every limit. On a controller, it leaves only the limits that its methods declare. */
export function SkipRateLimit(): ClassDecorator & MethodDecorator
export function SkipRateLimit(...given: unknown[]): ClassDecorator & MethodDecorator {
  // Otherwise @SkipRateLimit(false) would skip.
  if (given.length > 0) throw invalidOption('@SkipRateLimit', given[0], 'write @SkipRateLimit(), with no argument')
  return SetMetadata(SKIPPED, true)
}

export function declaredOn(controllerOrHandler: object): readonly Declaration[] {
  return Reflect.getMetadata(DECLARED, controllerOrHandler) ?? []
}

export function isSkipped(controllerOrHandler: object): boolean {
  return Reflect.hasMetadata(SKIPPED, controllerOrHandler)
}
