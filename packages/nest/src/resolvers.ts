import {
  type CanActivate,
  type ExecutionContext,
  ForbiddenException,
  HttpException,
  IntrinsicException,
  type Type,
} from '@nestjs/common'
import type { ExternalContextCreator } from '@nestjs/core'
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js'
import type { AppGuards } from './app-guards.js'
import { Call, type Refusal } from './call.js'
import { type GraphqlContext, originOf } from './graphql-origin.js'
import { layered } from './handshake.js'
import { isNestedField, type Method } from './methods.js'
import type { RouteLimits } from './route-limits.js'

const FIELD_MIDDLEWARE = 'graphql:field_resolver_middleware'

type Resolve = (...args: unknown[]) => Promise<unknown>

interface GuardedField extends Method {
  readonly guard: CanActivate
}

/** GraphQL copies `extensions` from any error. Nest does not log an intrinsic one, so a client cannot fill the log. */
class RateLimitError extends IntrinsicException {
  readonly extensions: Omit<Refusal, 'message'>

  constructor({ message, ...extensions }: Refusal) {
    super(message)
    this.extensions = extensions
  }
}

/** Limits the runs of an app's GraphQL fields. */
export class Resolvers {
  readonly #limits: RouteLimits
  /** By the run's `info`. */
  readonly #calls = new WeakMap<object, Call>()
  /** The module's answer to each operation that came over a WebSocket, by its context. */
  readonly #operations = new WeakMap<object, Promise<Refusal | undefined> | undefined>()

  constructor(limits: RouteLimits) {
    this.#limits = limits
  }

  /**
   * A guard hears nothing of a field's end, and by default Nest runs none for a field resolver. So this wraps the
   * function that Nest makes for each guarded field. It must run before the schema is built.
   */
  watch(creator: ExternalContextCreator, fields: readonly Method[], guards: AppGuards): void {
    const watched = new Map<Type, Map<string, GuardedField>>()
    for (const field of fields) {
      const { owner, name, handler } = field
      const guard = guards.of(field)
      if (!guard) continue
      const isLimited = this.#limits.of(owner, handler).declared.length > 0
      if (!isLimited && (isNestedField(handler) || this.#limits.shared.length === 0)) continue
      watched.set(owner, (watched.get(owner) ?? new Map()).set(name, { ...field, guard }))
      if (isNestedField(handler)) keepFromFastPath(handler)
    }
    const { create } = creator
    creator.create = ((...args: Parameters<typeof create>) => {
      const resolve = create.apply(creator, args)
      const [instance, , name, , , , , enhancers, type] = args
      const field = type === 'graphql' && watched.get(instance.constructor as Type)?.get(name)
      return field ? this.#follow(resolve, field, enhancers !== undefined && !enhancers.guards) : resolve
    }) as typeof create
  }

  /** The guard's answer. A resolver's last two arguments are its context and its `info`. */
  admit(context: ExecutionContext): true | Promise<true> {
    const [graphqlContext, info] = context.getArgs().slice(-2)
    const call = this.#calls.get(info)
    if (!call) return true
    const { declared } = this.#limits.of(context.getClass(), context.getHandler())
    const operation = this.#chargeOperation(call, graphqlContext, context)
    const refusal = operation
      ? operation.then((refused) => refused ?? call.charge(declared, context))
      : call.charge(declared, context)
    return refusal?.then(orThrow) ?? true
  }

  /** The endpoint charges HTTP requests. Over a WebSocket, an operation's first field pays for it. */
  #chargeOperation(call: Call, operation: object, context: ExecutionContext): Promise<Refusal | undefined> | undefined {
    const { platform, shared } = this.#limits
    if (!Reflect.get(platform.framework.rawRequest(call.origin), 'upgrade')) return undefined
    if (!this.#operations.has(operation)) this.#operations.set(operation, call.charge(shared, context))
    return this.#operations.get(operation)
  }

  #follow(resolve: Resolve, field: GuardedField, withoutGuards: boolean): Resolve {
    return async (...args) => {
      const call = this.#begin(args)
      let result: unknown
      try {
        if (withoutGuards) await runGuard(field, args)
        result = await resolve(...args)
      } catch (error) {
        await call.end(statusOf(error))
        throw error
      }
      if (call.isFollowed && Symbol.asyncIterator in Object(result)) {
        return endingWith(result as AsyncIterable<unknown>, call)
      }
      await call.end(result instanceof Error ? statusOf(result) : 200)
      return result
    }
  }

  #begin(args: unknown[]): Call {
    const last = args.length - 1
    const context = args[last - 1] as GraphqlContext | undefined
    const origin = originOf(this.#limits.platform, context)
    // Guards put the user on `req`, whatever that is.
    const own = context?.req
    const call = new Call(origin, typeof own === 'object' && own && own !== origin ? layered(own, origin) : origin)
    // The references of one federated query share their `info`.
    if (this.#calls.has(args[last] as object)) args[last] = { ...(args[last] as object) }
    this.#calls.set(Object(args[last]), call)
    return call
  }
}

async function runGuard({ guard, owner, handler }: GuardedField, args: unknown[]): Promise<void> {
  const context = new ExecutionContextHost(args, owner, handler as Resolve)
  context.setType('graphql')
  if (!(await guard.canActivate(context))) throw new ForbiddenException()
}

function orThrow(refusal: Refusal | undefined): true {
  if (refusal) throw new RateLimitError(refusal)
  return true
}

function statusOf(error: unknown): number {
  if (error instanceof RateLimitError) return error.extensions.code === 'RATE_LIMITED' ? 429 : 503
  return error instanceof HttpException ? error.getStatus() : 500
}

/** A subscription holds its slot until it ends. An async generator would hear of that only at the next event. */
function endingWith(events: AsyncIterable<unknown>, call: Call): AsyncIterableIterator<unknown> {
  const iterator = events[Symbol.asyncIterator]()
  return {
    async next() {
      try {
        const step = await iterator.next()
        if (step.done) void call.end()
        return step
      } catch (error) {
        void call.end(statusOf(error))
        throw error
      }
    },
    async return(value) {
      void call.end()
      return (await iterator.return?.(value)) ?? { done: true, value }
    },
    [Symbol.asyncIterator]() {
      return this
    },
  }
}

const passOn = (_context: unknown, next: () => unknown): unknown => next()

/** Nest calls a field resolver directly if it has no middleware and no parameter decorators. */
function keepFromFastPath(handler: object): void {
  if (!Reflect.getMetadata(FIELD_MIDDLEWARE, handler)?.length)
    Reflect.defineMetadata(FIELD_MIDDLEWARE, [passOn], handler)
}
