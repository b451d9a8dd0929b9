import {
  Dependencies,
  type DynamicModule,
  type FactoryProvider,
  Module,
  type ModuleMetadata,
  type NestModule,
  type OnModuleInit,
  UseGuards,
} from '@nestjs/common'
import { ApplicationConfig, ExternalContextCreator, HttpAdapterHost, ModulesContainer } from '@nestjs/core'
import { checkOptionNames, invalidOption } from '@spillway/core/internal'
import { AppGuards } from './app-guards.js'
import { Gateways } from './gateways.js'
import { driversOf, watchDriver } from './graphql-endpoint.js'
import { isOurGuard, RateLimitGuard, RouteLimitsHost } from './guard.js'
import { watchHandlers } from './handler-end.js'
import { classesOf, declarationsOf, type Method, methodsOf } from './methods.js'
import type { RateLimitOptions } from './options.js'
import { Platform } from './platform.js'
import { Resolvers } from './resolvers.js'
import { RouteLimits } from './route-limits.js'
import { checkCallOptions, warnIfMisplaced, warnIfUnguarded } from './start-up-checks.js'

const OPTIONS: unique symbol = Symbol('spillway.options')

/** `forRoot` replaces this provider. */
const MISSING_OPTIONS: FactoryProvider = {
  provide: OPTIONS,
  useFactory() {
    const remedy = 'import RateLimitModule.forRoot(options) once, which serves every module'
    throw invalidOption('imports', 'a bare RateLimitModule', remedy)
  },
}

/** Makes the guard one of this module's enhancers, where a test's `overrideGuard` then shows. */
@UseGuards(RateLimitGuard)
class GuardUser {}

export interface RateLimitAsyncOptions
  extends Pick<ModuleMetadata, 'imports'>,
    Pick<FactoryProvider<RateLimitOptions>, 'inject' | 'useFactory'> {}

/**
 * Sets the limit that all routes share, by default 60 a minute for each address. `RateLimitGuard` enforces it.
 *
 * @example imports: [RateLimitModule.forRoot({ algorithm: 'token-bucket' })]
 */
@Module({
  providers: [MISSING_OPTIONS, RouteLimitsHost, RateLimitGuard, GuardUser],
  exports: [RouteLimitsHost, RateLimitGuard],
})
@Dependencies(OPTIONS, RouteLimitsHost, HttpAdapterHost, ModulesContainer, ApplicationConfig, ExternalContextCreator)
export class RateLimitModule implements NestModule, OnModuleInit {
  readonly #gateways: Gateways | undefined
  #started = false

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
    private readonly contextCreator: ExternalContextCreator,
  ) {
    const messages = methodsOf(classesOf(modules)).filter(({ serves }) => serves === 'message')
    if (messages.some((method) => declarationsOf(method).length > 0)) this.#gateways = new Gateways(config, messages)
  }

  /** Nest calls this when it has an adapter, and before it adds the routes or builds a GraphQL schema. */
  configure(): void {
    watchHandlers(this.adapterHost.httpAdapter)
    this.#start()
  }

  /** An app without HTTP gets only this call. */
  onModuleInit(): void {
    this.#start()
  }

  /** Makes every limit, so that a mistake in its options stops the app from starting. */
  #start(): void {
    if (this.#started) return
    this.#started = true
    const { httpAdapter } = this.adapterHost
    const [own, second] = [...this.modules.values()].filter(({ metatype }) => metatype === RateLimitModule)
    if (second) {
      throw invalidOption('imports', 'a second RateLimitModule', 'import it once, and add limits with @RateLimit')
    }
    const classes = classesOf(this.modules)
    const methods = methodsOf(classes)
    const drivers = driversOf(this.modules)
    const [routes, messages, fields] = (['route', 'message', 'field'] as const).map((role) =>
      methods.filter(({ serves }) => serves === role && (role !== 'field' || drivers.length > 0)),
    )
    const served = [...routes, ...messages, ...fields]
    const meetsCalls = drivers.length > 0 || this.#gateways !== undefined
    const limits = new RouteLimits(new Platform(httpAdapter), this.options, meetsCalls)
    const limited = served.filter(
      ({ owner, handler, serves }) => limits.of(owner, handler)[serves === 'message' ? 'declared' : 'all'].length > 0,
    )
    for (const method of [...messages, ...fields]) checkCallOptions(method)
    // A test has used `overrideProvider` or `overrideGuard`. Neither reaches an `APP_GUARD` with `useClass` by itself.
    const [provided, used] = [own.providers, own.injectables].map((found) => found.get(RateLimitGuard)?.instance)
    if (!isOurGuard(provided) || !isOurGuard(used)) return

    const guards = new AppGuards(this.config, this.modules, provided as RateLimitGuard)
    const isGuarded = (method: Method): boolean => guards.of(method) !== undefined
    warnIfUnguarded(
      limited.filter(({ serves }) => httpAdapter || serves === 'message'),
      isGuarded,
    )
    warnIfMisplaced(classes.keys(), methods, served)

    this.limitsHost.routes = limits
    this.limitsHost.gateways = this.#gateways
    this.#gateways?.start(limits, guards.global)
    if (drivers.length === 0 || (!guards.global && !fields.some(isGuarded))) return
    const resolvers = new Resolvers(limits)
    this.limitsHost.resolvers = resolvers
    resolvers.watch(this.contextCreator, fields, guards)
    for (const driver of drivers) watchDriver(driver, limits)
  }
}
