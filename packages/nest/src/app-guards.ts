import type { Type } from '@nestjs/common'
import type { ApplicationConfig, ModulesContainer } from '@nestjs/core'
import { isOurGuard, type RateLimitGuard } from './guard.js'
import { guardsOn, type Method } from './methods.js'

/** Finds the guard that an app has put on a method, to ask it where Nest does not. It may be the app's own subclass. */
export class AppGuards {
  /** Undefined unless the app has one of ours as a global guard. */
  readonly global: RateLimitGuard | undefined
  readonly #modules: ModulesContainer
  readonly #plain: RateLimitGuard

  /** `plain` stands in for a guard that has no single instance, such as a request-scoped one. */
  constructor(config: ApplicationConfig, modules: ModulesContainer, plain: RateLimitGuard) {
    this.#modules = modules
    this.#plain = plain
    const scoped = config.getGlobalRequestGuards().map(({ metatype }) => metatype)
    this.global = this.#firstOf([...config.getGlobalGuards(), ...scoped])
  }

  of({ owner, handler }: Method): RateLimitGuard | undefined {
    return this.global ?? this.#firstOf([owner, handler].flatMap(guardsOn))
  }

  #firstOf(guards: readonly unknown[]): RateLimitGuard | undefined {
    const guard = guards.find(isOurGuard)
    if (typeof guard !== 'function') return guard as RateLimitGuard | undefined
    const single = [...this.#modules.values()]
      .map(({ injectables }) => injectables.get(guard as Type))
      .find((provider) => provider?.isDependencyTreeStatic() && !provider.isTransient)
    return (single?.instance as RateLimitGuard | undefined) ?? this.#plain
  }
}
