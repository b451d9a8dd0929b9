import type { IncomingMessage, ServerResponse } from 'node:http'
import { type Framework, nodeServer, notesOn } from '@spillway/core/internal'
import { Draft, drafts, routeName } from '@spillway/core/internal/web'
import type { Context } from 'hono'

/** What each runtime passes to `app.fetch` beside the request, and Hono offers as `c.env`. */
interface Bindings {
  /** Node's. A WebSocket's handshake has no `outgoing`. */
  incoming?: IncomingMessage
  outgoing?: ServerResponse
  /** Bun's server: `c.env` itself, or its `server` in an app with bindings of its own. */
  requestIP?(request: Request): { address: string } | null
  server?: Bindings
  /** Deno's. */
  remoteAddr?: { hostname?: string }
  /** Lambda's, behind an HTTP API or a REST API. */
  requestContext?: { http?: { sourceIp?: string }; identity?: { sourceIp?: string } }
}

/** On Node the context stands for the response, since it leads to Node's own. Elsewhere a draft does. */
export type Answer = Context | Draft

const bindingsOf = (c: Context): Bindings => c.env ?? {}

export const isOnNode = (c: Context): boolean =>
  nodeServer !== undefined && bindingsOf(c).outgoing?.setHeader !== undefined

function addressOf(c: Context): string | undefined {
  const env = bindingsOf(c)
  if (env.incoming) return env.incoming.socket?.remoteAddress
  if (env.requestContext) return (env.requestContext.http ?? env.requestContext.identity)?.sourceIp
  // Only a request that came through Cloudflare has `cf`, and Cloudflare overwrites this header.
  if ((c.req.raw as { cf?: object }).cf) return c.req.header('cf-connecting-ip')
  return env.remoteAddr?.hostname ?? (env.server ?? env).requestIP?.(c.req.raw)?.address
}

const everywhere = {
  address: addressOf,
  publish: (c, decision) => c.set('rateLimit', decision),
  // A context does not lead to its app.
  app: (c): object => (bindingsOf(c).incoming?.socket as { server?: object } | undefined)?.server ?? everywhere,
  trustsEveryProxy: () => false,
  proxyRemedy: 'have "address" read the client\'s address from a header that your own proxy overwrites',
} satisfies Partial<Framework<Context, Answer>>

/** A bundle for a platform without Node has none. */
const node = nodeServer?.nodeFramework<Context, Context>({
  ...everywhere,
  rawRequest: (c) => c.env.incoming,
  rawResponse: (c) => c.env.outgoing,
  notes: (c) => notesOn(c),
})

const sideOf = (answer: Answer) => (answer instanceof Draft ? drafts : node) as Framework<Context, Answer>

export const hono: Framework<Context, Answer> = {
  ...everywhere,
  isRequest: (value) => (value as Partial<Context> | null)?.req?.raw !== undefined,
  peerAddress: addressOf,
  route: (c) => routeName(c.req.method, c.req.path),
  headers: (c) => c.req.raw.headers,
  lacksProxyHeaders: (c) => isOnNode(c) && node?.lacksProxyHeaders?.(c) === true,
  isConnected: (c) => (node && isOnNode(c) ? node.isConnected(c) : !c.req.raw.signal.aborted),

  notes: (answer) => sideOf(answer).notes(answer),
  setHeader: (answer, header, value) => sideOf(answer).setHeader(answer, header, value),
  closeConnection: (c, answer) => sideOf(answer).closeConnection(c, answer),
  isAnswered: (answer) => sideOf(answer).isAnswered(answer),
  isOver: (c, answer) => sideOf(answer).isOver(c, answer),
  onEnd: (c, answer, listener) => sideOf(answer).onEnd(c, answer, listener),
  awaitDues: (c, answer) => sideOf(answer).awaitDues(c, answer),
  releaseAtEnd: (c, answer, reservation) => sideOf(answer).releaseAtEnd(c, answer, reservation),
  countWork: (c, answer, shedder, work, earlier) => sideOf(answer).countWork(c, answer, shedder, work, earlier),
  handlerFinished: (answer) => sideOf(answer).handlerFinished(answer),
}
