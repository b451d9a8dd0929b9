import { type Awaitable, nodeServer, PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import { ABANDONED_STATUS, copyOf, Draft, statusOfError } from '@spillway/core/internal/web'
import type { Context, Env, MiddlewareHandler, Next } from 'hono'
import { type Answer, hono, isOnNode } from './framework.js'

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that calls `next` returns nothing, as Hono's middleware does
export type Handler<E extends Env> = (c: Context<E>, next: Next) => Awaitable<Response | void>

type Checked = Verdict | Promise<Verdict>

const DRAFT: unique symbol = Symbol('spillway.draft')

/** Middleware that acts on a gate's verdicts. */
export function middlewareOf<E extends Env>(
  gate: { check(c: Context, answer: Answer): Checked },
  handler: Handler<E> | undefined,
): MiddlewareHandler<E> {
  async function act(checked: Checked, c: Context, next: Next): Promise<void> {
    const verdict = checked instanceof Promise ? await checked : checked
    if (verdict === 'proceed') return proceed(next)
    if (verdict === 'abandon') {
      if (!c.finalized) c.res = new Response(null, { status: ABANDONED_STATUS })
      return
    }
    const status = verdict.status as 429 | 503
    c.status(status)
    const response = handler
      ? await handler(c, () => proceed(next))
      : c.body(verdict.body, status, { 'Content-Type': PROBLEM_CONTENT_TYPE })
    // A handler that called `next` has left the answer to the route.
    if (!response || c.finalized) return
    // A Response that was made without the context knows nothing of `c.status`.
    c.res = response.status === 200 ? copyOf(response, response.body, status) : response
  }

  /** The headers go straight onto Node's response, whatever Response the app makes. */
  function onNode(c: Context, next: Next): Promise<void> {
    const checked = gate.check(c, c)
    if (checked === 'proceed' && !nodeServer?.tookSlots(c.env.outgoing)) return proceed(next)
    // The server does not end a streamed response whose client has left.
    return act(checked, c, next).finally(() => hono.handlerFinished(c))
  }

  /** The headers are added last: Hono drops those that were set earlier if a handler returns a Response of its own. */
  async function withDraft(c: Context & { [DRAFT]?: Draft }, next: Next): Promise<void> {
    const outer = c[DRAFT]
    if (outer && !outer.finished) return act(gate.check(c, outer), c, next)
    const draft = new Draft(c.req.raw)
    c[DRAFT] = draft
    try {
      await act(gate.check(c, draft), c, next)
    } catch (error) {
      await draft.fail(statusOfError(error))
      // Hono copies the headers of `c.res` to the response that `onError` makes.
      if (!c.finalized) for (const [name, value] of draft.headers) c.res.headers.set(name, value)
      throw error
    }
    // Hono makes an error of a handler that returned nothing.
    if (!c.finalized) return draft.fail(500)
    const finished = draft.finish(c.res)
    const response = 'then' in finished ? await finished : finished
    if (response === c.res) return
    // Cleared first, or Hono would copy the response again.
    c.res = undefined
    c.res = response
  }

  return (c: Context, next: Next) => (isOnNode(c) ? onNode(c, next) : withDraft(c, next))
}

/** Despite its type, `next` resolves to the context. If a route returned nothing, Hono would take that for the response. */
async function proceed(next: Next): Promise<void> {
  await next()
}
