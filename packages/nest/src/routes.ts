import type { Type } from '@nestjs/common'
import { MetadataScanner } from '@nestjs/core'
import { warnOnce } from '@spillway/core/internal'
import { declaredOn } from './decorators.js'
import { RateLimitGuard } from './guard.js'

/** Where Nest keeps a route's path, and the list of `@UseGuards`. */
const PATH = 'path'
const GUARDS = '__guards__'

type Route = [controller: Type, handler: (...args: never[]) => unknown]

export function routesOf(controller: Type): Route[] {
  const { prototype } = controller
  const methods = new MetadataScanner().getAllMethodNames(prototype).map((name) => prototype[name])
  return methods.filter((method) => Reflect.hasMetadata(PATH, method)).map((handler) => [controller, handler])
}

/** An app may guard only some routes. But no guard at all, or none for a route with `@RateLimit`, is a mistake. */
export function warnIfUnguarded(app: object, globalGuards: readonly object[], limited: readonly Route[]): void {
  if (globalGuards.some(isOurGuard)) return
  const unguarded = limited.filter((route) => !route.flatMap(guardsOn).some(isOurGuard))
  const declaring = unguarded.filter((route) => route.flatMap(declaredOn).length > 0)
  const mistakes = unguarded.length === limited.length ? unguarded : declaring
  if (mistakes.length === 0) return
  const [controller, handler] = mistakes[0]
  const remedy = 'add { provide: APP_GUARD, useClass: RateLimitGuard } to the providers, or @UseGuards(RateLimitGuard)'
  warnOnce(app, 'SPILLWAY_NOT_GUARDED', `No guard enforces the limit of ${controller.name}.${handler.name}: ${remedy}.`)
}

function guardsOn(controllerOrHandler: object): readonly object[] {
  return Reflect.getMetadata(GUARDS, controllerOrHandler) ?? []
}

function isOurGuard(guard: object): boolean {
  return guard === RateLimitGuard || (typeof guard === 'function' ? guard.prototype : guard) instanceof RateLimitGuard
}
