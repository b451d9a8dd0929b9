import { type ShedOptions as CoreOptions, ShedGate } from '@spillway/core/internal'
import { forCore, type WithArguments } from './callbacks.js'
import { type Call, web } from './framework.js'
import { type AnyArguments, type Responders, type Wrapper, wrapperOf } from './wrapper.js'

export interface ShedOptions<In extends Request = Request, Rest extends unknown[] = AnyArguments>
  extends WithArguments<Omit<CoreOptions<Call, unknown>, 'handler'>, [request: In, ...rest: Rest]>,
    Responders<In, Rest> {}

/**
 * Keeps the service up under overload. Requests then wait briefly, the most important go first, and the rest get a 503.
 * Wrap every handler with one result, so that it sees all the work.
 *
 * @example Bun.serve({ fetch: shed()(handle) })
 */
export function shed<In extends Request = Request, Rest extends unknown[] = AnyArguments>(
  options: ShedOptions<In, Rest> = {},
): Wrapper<In, Rest> {
  return wrapperOf(new ShedGate(web, forCore(options) as CoreOptions<Call, unknown>), options)
}
