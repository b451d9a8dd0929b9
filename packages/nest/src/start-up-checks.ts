import type { Type } from '@nestjs/common'
import { invalidOption, warnOnce } from '@spillway/core/internal'
import { marksOn } from './decorators.js'
import { declarationsOf, type Method } from './methods.js'
import { at } from './route-limits.js'

const MOST_NAMED = 10

const placeOf = ({ owner, name }: Method): string => `${owner.name}.${name}`

/** Refuses the options that have no meaning without an HTTP response. */
export function checkCallOptions(method: Method): void {
  at(placeOf(method), () => {
    for (const { options } of declarationsOf(method)) {
      if (options.handler !== undefined) {
        const remedy = `a ${method.serves} has no response of its own; change its error in an exception filter`
        throw invalidOption('handler', options.handler, remedy)
      }
      if (method.serves !== 'message') continue
      for (const { count = 'all' } of [options, ...Object.values(options.limits ?? {})]) {
        if (count === 'all') continue
        const remedy = 'a message has no status; call a limiter from createLimiter() in the method, and settle it there'
        throw invalidOption('count', count, remedy)
      }
    }
  })
}

/** An app may guard only some methods. But no guard at all, or none for a method with `@RateLimit`, is a mistake. */
export function warnIfUnguarded(limited: readonly Method[], isGuarded: (method: Method) => boolean): void {
  const unguarded = limited.filter((method) => !isGuarded(method))
  const declaring = unguarded.filter((method) => declarationsOf(method).length > 0)
  const mistakes = unguarded.length === limited.length && declaring.length === 0 ? unguarded : declaring
  const remedy = 'add { provide: APP_GUARD, useClass: RateLimitGuard } to the providers, or @UseGuards(RateLimitGuard)'
  warnOf(mistakes.map(placeOf), (places) => `No guard enforces the limit of ${places}: ${remedy}.`)
}

/** Finds each `@RateLimit` that is where no guard could enforce it. `served` are those of `methods` that one could. */
export function warnIfMisplaced(classes: Iterable<Type>, methods: readonly Method[], served: readonly Method[]): void {
  const isDeclared = (target: object): boolean => marksOn(target).declarations.length > 0
  const reached = new Set<object>(served.flatMap(({ owner, handler }) => [owner, handler]))
  const isSkipped = ({ owner, handler }: Method): boolean => marksOn(handler).skipped || marksOn(owner).skipped
  const strayMethods = methods.filter(
    (method) =>
      !reached.has(method.handler) &&
      (isDeclared(method.handler) || (method.serves && isDeclared(method.owner) && !isSkipped(method))),
  )
  const named = new Set(strayMethods.map(({ owner }) => owner))
  const strays = [...classes].flatMap((owner) => {
    const statics = Object.values(Object.getOwnPropertyDescriptors(owner)).map(({ value }) => value)
    // A decorator on a property, such as an arrow function, lands on the prototype.
    const members = [owner.prototype, ...statics.filter((value) => typeof value === 'function')]
      .flatMap((target) => marksOn(target).declarations)
      .flatMap(({ method }) => (method === undefined ? [] : [`${owner.name}.${method}`]))
    return isDeclared(owner) && !reached.has(owner) && !named.has(owner) ? [owner.name, ...members] : members
  })
  const cause = 'the guard limits only the routes, GraphQL fields and gateway messages that the app serves'
  const remedy = 'call a limiter from createLimiter() there'
  warnOf(
    [...strayMethods.map(placeOf), ...strays],
    (places) => `@RateLimit on ${places} does nothing, since ${cause}: ${remedy}.`,
  )
}

function warnOf(places: readonly string[], message: (places: string) => string): void {
  if (places.length === 0) return
  const more = places.length > MOST_NAMED ? ` and ${places.length - MOST_NAMED} more` : ''
  warnOnce(places, 'SPILLWAY_NOT_GUARDED', message(places.slice(0, MOST_NAMED).join(', ') + more))
}
