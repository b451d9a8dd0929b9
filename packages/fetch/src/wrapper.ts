import { type Awaitable, invalidOption, PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import { ABANDONED_STATUS, copyOf, Draft, statusOfError } from '@spillway/core/internal/web'
import type { Call } from './framework.js'
import { digestOf, onwardInProxy, responseOfDigest } from './next.js'

/** The handler's arguments after the request, where no callback says what they are. */
// biome-ignore lint/suspicious/noExplicitAny: they differ by runtime, and `unknown` would need a cast in every callback
export type AnyArguments = any[]

/** The options that make a response. */
export interface Responders<In extends Request, Rest extends unknown[]> {
  /** Makes the response to a request that is turned away. It gets the headers, and a status of 200 becomes 429 or 503. */
  handler?: ((request: In, ...rest: Rest) => Awaitable<Response>) | undefined
  /** Makes the response to an error, which then gets the headers. Without a response, the error is thrown on. */
  // biome-ignore lint/suspicious/noConfusingVoidType: one that only logs has no return statement
  onError?: ((error: unknown, request: In, ...rest: Rest) => Awaitable<Response | void>) | undefined
}

/** Puts a limit in front of a handler, and keeps the types of its arguments. */
export type Wrapper<In extends Request, Rest extends unknown[]> = <
  Own extends In = In,
  OwnRest extends [...Rest, ...unknown[]] | Rest = Rest,
  // biome-ignore lint/suspicious/noConfusingVoidType: one in Next's proxy.ts has no return statement
  Result extends Response | undefined | void = Response,
>(
  handler: (request: Own, ...rest: OwnRest) => Awaitable<Result>,
) => (request: Own, ...rest: OwnRest) => Promise<Result | Response>

type Route = (...call: Call) => Awaitable<Response | undefined>

const DRAFT: unique symbol = Symbol('spillway.draft')

/** A request carries its draft to the wrappers further in. `owner` is the outermost. */
type Drafted = Request & { [DRAFT]?: { draft: Draft; owner: Route } }

/** A wrapper that acts on a gate's verdicts. */
export function wrapperOf<In extends Request, Rest extends unknown[]>(
  gate: { check(call: Call, draft: Draft): Verdict | Promise<Verdict> },
  responders: Responders<In, Rest>,
): Wrapper<In, Rest> {
  const { handler, onError } = responders as unknown as Responders<Request, unknown[]>
  if (onError !== undefined && typeof onError !== 'function') {
    throw invalidOption('onError', onError, 'give a function from an error to a Response')
  }

  async function turnAway(verdict: Exclude<Verdict, 'proceed'>, call: Call): Promise<Response> {
    if (verdict === 'abandon') return new Response(null, { status: ABANDONED_STATUS })
    const { status, body } = verdict
    if (!handler) return new Response(body, { status, headers: { 'Content-Type': PROBLEM_CONTENT_TYPE } })
    const response = await handler(...call)
    if (!response?.headers) throw invalidOption('handler', response, 'return a Response')
    return response.status === 200 ? copyOf(response, response.body, status) : response
  }

  async function recover(error: unknown, call: Call): Promise<Response> {
    const digest = digestOf(error)
    const response = digest === undefined ? undefined : responseOfDigest(digest)
    if (response) return response
    if (!onError || digest !== undefined || error instanceof Response) throw error
    const made = await onError(error, ...call)
    if (!made) throw error
    return made
  }

  async function answer(route: Route, call: Call, draft: Draft): Promise<Response | undefined> {
    try {
      const checked = gate.check(call, draft)
      const verdict = checked instanceof Promise ? await checked : checked
      return await (verdict === 'proceed' ? route(...call) : turnAway(verdict, call))
    } catch (error) {
      return recover(error, call)
    }
  }

  function wrap(route: Route): Route {
    if (typeof route !== 'function') {
      throw invalidOption('handler', route, 'pass the function to limit in a second call: rateLimit(options)(handler)')
    }
    return async function limited(...call) {
      const request: Drafted = call[0]
      // Not `headers`: Next.js stops caching a route that reads them.
      if (typeof request?.clone !== 'function') {
        throw invalidOption('request', request, 'wrap a function whose first argument is a Request')
      }
      const outer = request[DRAFT]
      // A test may send one Request many times, and each time is a request of its own.
      if (outer && !outer.draft.finished && outer.owner !== limited) return answer(route, call, outer.draft)
      const draft = new Draft(request)
      request[DRAFT] = { draft, owner: limited }
      let response: Response | undefined
      try {
        response = await answer(route, call, draft)
      } catch (error) {
        // Some routers answer with a Response that is thrown.
        if (error instanceof Response) throw await draft.finish(error)
        await draft.fail(statusOfError(error))
        throw error
      }
      return draft.finish(response ?? onwardInProxy(call))
    }
  }

  return wrap as unknown as Wrapper<In, Rest>
}
