import { createGate, type GateOptions, invalidOption } from '@spillway/core/internal'
import { forCore, type WithArguments } from './callbacks.js'
import { type Call, web } from './framework.js'
import { type AnyArguments, type Responders, type Wrapper, wrapperOf } from './wrapper.js'

type CoreOptions = GateOptions<Call, unknown>
type PartOptions = NonNullable<CoreOptions['limits']>[string]
type Caller = Pick<PartOptions, 'address' | 'key' | 'apiKey' | 'allowList'>

export interface RateLimitOptions<In extends Request = Request, Rest extends unknown[] = AnyArguments>
  extends WithArguments<Omit<CoreOptions, 'limits' | 'handler'>, [request: In, ...rest: Rest]>,
    Responders<In, Rest> {
  /** Several limits by name, each with its own key and cost. A request is charged under all of them or none. */
  limits?: Readonly<Record<string, WithArguments<PartOptions, [request: In, ...rest: Rest]>>> | undefined
}

/**
 * Limits a handler from Request to Response: by default 60 a minute for each caller. A Request has no address, so give
 * `address` or `key`. Handlers that one result wraps share its allowance.
 *
 * @example
 * const limit = rateLimit({ limit: 5, window: '10s', address: (request) => request.headers.get('x-real-ip') })
 * export const POST = limit(async (request) => Response.json(await search(request)))
 */
export function rateLimit<In extends Request = Request, Rest extends unknown[] = AnyArguments>(
  options: RateLimitOptions<In, Rest>,
): Wrapper<In, Rest> {
  const coreOptions = forCore(options === undefined ? {} : options) as CoreOptions
  const gate = createGate(web, coreOptions)
  const { limits, ...whole } = coreOptions
  if (limits === undefined) requireCaller('address', whole, {})
  else for (const [name, part] of Object.entries(limits)) requireCaller(`limits.${name}.address`, part, whole)
  return wrapperOf(gate, options)
}

/** Without this, all clients would share one allowance. */
function requireCaller(option: string, own: Caller, whole: Caller): void {
  if (own.address ?? whole.address) return
  const example = "such as (request) => request.headers.get('x-real-ip') behind a proxy that sets that header"
  const refuse = (reason: string): never => {
    throw invalidOption(option, undefined, `a Request has no address, ${reason} "address", ${example}`)
  }
  if (own.apiKey ?? (own.key ? undefined : whole.apiKey)) refuse('and callers without a known API key need one; give')
  if (own.allowList ?? whole.allowList) refuse('and "allowList" needs one; give')
  if (!(own.key ?? whole.key)) refuse('so give "key" or')
}
