import type { ExecutionContext } from '@nestjs/common'
import type { GateOptions } from '@spillway/core/internal'
import { Call } from './call.js'
import type { Handler, RateLimitOptions } from './options.js'

export type CoreOptions = GateOptions<object, Handler> & { global?: boolean | undefined }

const CALLBACKS = ['key', 'plan', 'skip', 'address', 'cost'] as const
const CONTEXT: unique symbol = Symbol('spillway.context')
type Subject = { [CONTEXT]?: ExecutionContext }
type Callback = (request: object, context: ExecutionContext | undefined) => unknown

/** Gives the callbacks of one app their second argument. The core calls them with a request or a `Call` alone. */
export class Callbacks {
  /** The core tells by identity whether two parts have one key, so each callback is wrapped once. */
  readonly #wrapped = new Map<Callback, (subject: Subject) => unknown>()

  adapt(options: RateLimitOptions): CoreOptions {
    const adapted = this.#adaptOwn(options)
    if (Object.prototype.toString.call(options.limits) === '[object Object]') {
      const parts = Object.entries(options.limits ?? {})
      Object.assign(adapted, { limits: Object.fromEntries(parts.map(([name, part]) => [name, this.#adaptOwn(part)])) })
    }
    return adapted
  }

  /** Leaves the context on an HTTP request, unless nothing would read it. */
  offer(request: Subject, context: ExecutionContext): void {
    if (this.#wrapped.size > 0) request[CONTEXT] = context
  }

  #adaptOwn(options: RateLimitOptions): CoreOptions {
    // The core says what is wrong with it.
    if (typeof options !== 'object' || options === null || Array.isArray(options)) return options as CoreOptions
    const adapted = Object.assign(Object.create(Object.getPrototypeOf(options)), options)
    for (const name of CALLBACKS) {
      const callback = options[name]
      if (typeof callback === 'function') adapted[name] = this.#wrap(callback as Callback)
    }
    return adapted
  }

  #wrap(callback: Callback): (subject: Subject) => unknown {
    const wrapped =
      this.#wrapped.get(callback) ??
      ((subject: Subject): unknown =>
        subject instanceof Call ? callback(subject.request, subject.context) : callback(subject, subject[CONTEXT]))
    this.#wrapped.set(callback, wrapped)
    return wrapped
  }
}
