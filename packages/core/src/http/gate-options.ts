import type { Awaitable } from '../awaitable.js'
import { LIMITER_SOURCE_OPTIONS, type LimiterSource } from '../limiter/limiter-source.js'
import type { ShutdownOptions } from '../shutdown.js'
import { CALLER_OPTIONS, type CallerOptions } from './callers.js'
import type { Count } from './count.js'
import type { HeaderStyle } from './headers.js'

/** The options of one of `limits`, in terms of a framework's own request. */
export interface PartOptions<Request> extends LimiterSource, CallerOptions<Request> {
  /** Whole units to charge for a request. Default 1. */
  cost?: number | ((request: Request) => Awaitable<number>) | undefined
  /** Which responses keep their charge: the rest are refunded when they end. Default `'all'`. */
  count?: Count | undefined
}

/** The options of `rateLimit`, in terms of a framework's own request and handler. */
export interface GateOptions<Request, Handler> extends PartOptions<Request>, ShutdownOptions {
  /**
   * Several limits by name, each with its own key and cost. A request is charged under all of them or none.
   * A part with `headers: false` is named in no header and no denial's body.
   */
  limits?: Readonly<Record<string, PartOptions<Request> & { headers?: false | undefined }>> | undefined
  /** A style, a list of them with at most one draft, or false for none. Default `'draft-6'`. */
  headers?: HeaderStyle | readonly HeaderStyle[] | false | undefined
  /** Writes the response to a denied request. The status, the headers and the decision are set already. */
  handler?: Handler | undefined
}

export const PART_OPTIONS: readonly string[] = [...LIMITER_SOURCE_OPTIONS, ...CALLER_OPTIONS, 'cost', 'count']
export const WHOLE_OPTIONS: readonly string[] = ['limits', 'headers', 'handler', 'signal']
export const GATE_OPTIONS: readonly string[] = [...PART_OPTIONS, ...WHOLE_OPTIONS]
