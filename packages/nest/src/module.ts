import {
  Dependencies,
  type DynamicModule,
  type FactoryProvider,
  Module,
  type ModuleMetadata,
  type NestModule,
  type OnModuleInit,
  type Type,
} from '@nestjs/common'
import { ApplicationConfig, HttpAdapterHost, ModulesContainer } from '@nestjs/core'
import { checkOptionNames, invalidOption } from '@spillway/core/internal'
import { RateLimitGuard, RouteLimitsHost } from './guard.js'
import { watchHandlers } from './handler-end.js'
import type { RateLimitOptions } from './options.js'
import { Platform } from './platform.js'
import { RouteLimits } from './route-limits.js'
import { routesOf, warnIfUnguarded } from './routes.js'

const OPTIONS: unique symbol = Symbol('spillway.options')

/** `forRoot` replaces this provider. */
const MISSING_OPTIONS: FactoryProvider = {
  provide: OPTIONS,
  useFactory() {
    const remedy = 'import RateLimitModule.forRoot(options) once, which serves every module'
    throw invalidOption('imports', 'a bare RateLimitModule', remedy)
  },
}

export interface RateLimitAsyncOptions
  extends Pick<ModuleMetadata, 'imports'>,
    Pick<FactoryProvider<RateLimitOptions>, 'inject' | 'useFactory'> {}

/**
 * Sets the limit that all routes share, by default 60 a minute for each address. `RateLimitGuard` enforces it.
 *
 * @example imports: [RateLimitModule.forRoot({ algorithm: 'token-bucket' })]
 */
@Module({ providers: [MISSING_OPTIONS, RouteLimitsHost, RateLimitGuard], exports: [RouteLimitsHost, RateLimitGuard] })
@Dependencies(OPTIONS, RouteLimitsHost, HttpAdapterHost, ModulesContainer, ApplicationConfig)
export class RateLimitModule implements NestModule, OnModuleInit {
  static forRoot(options: RateLimitOptions = {}): DynamicModule {
    return RateLimitModule.forRootAsync({ useFactory: () => options })
  }

  /** For options that need other providers, such as a Redis client or the app's configuration. */
  static forRootAsync(options: RateLimitAsyncOptions): DynamicModule {
    checkOptionNames(options, ['imports', 'inject', 'useFactory'])
    const { imports, inject, useFactory } = options
    if (typeof useFactory !== 'function') {
      throw invalidOption('useFactory', useFactory, 'give a function that returns the options')
    }
    return { module: RateLimitModule, global: true, imports, providers: [{ provide: OPTIONS, inject, useFactory }] }
  }

  /** Nest makes it, from private providers. */
  constructor(...injected: unknown[])
  constructor(
    private readonly options: RateLimitOptions,
    private readonly limitsHost: RouteLimitsHost,
    private readonly adapterHost: HttpAdapterHost,
    private readonly modules: ModulesContainer,
    private readonly config: ApplicationConfig,
  ) {}

  /** Nest calls this when it has an adapter, and before it adds the routes. */
  configure(): void {
    watchHandlers(this.adapterHost.httpAdapter)
  }

  /** Makes every route's limits, so that a mistake in their options stops the app from starting. */
  onModuleInit(): void {
    const modules = [...this.modules.values()]
    if (modules.filter(({ metatype }) => metatype === RateLimitModule).length > 1) {
      throw invalidOption('imports', 'a second RateLimitModule', 'import it once, and add limits with @RateLimit')
    }
    this.limitsHost.routes = new RouteLimits(new Platform(this.adapterHost.httpAdapter), this.options)
    const routes = modules
      .flatMap(({ controllers }) => [...controllers.values()])
      .flatMap(({ metatype }) => routesOf(metatype as Type))
    const limited = routes.filter((route) => this.limitsHost.routes.of(...route).length > 0)
    if (this.adapterHost.httpAdapter) warnIfUnguarded(this, this.config.getGlobalGuards(), limited)
  }
}
