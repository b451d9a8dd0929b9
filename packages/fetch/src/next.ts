// What Next.js does differently. It steers a request by throwing errors that have a `digest`.
import type { Call } from './framework.js'

const REDIRECT = /^NEXT_REDIRECT;\w+;(.*);(30\d);$/
const REFUSAL = /^NEXT_HTTP_ERROR_FALLBACK;(4\d\d)$/

export function digestOf(error: unknown): string | undefined {
  const digest = (error as { digest?: unknown } | null | undefined)?.digest
  return typeof digest === 'string' ? digest : undefined
}

/** The response that Next.js would make of `redirect()` or `notFound()`. Made here, it gets the headers and its true status. */
export function responseOfDigest(digest: string): Response | undefined {
  const redirect = REDIRECT.exec(digest)
  if (redirect) return new Response(null, { status: Number(redirect[2]), headers: { Location: redirect[1] } })
  const refusal = REFUSAL.exec(digest)
  return refusal ? new Response(null, { status: Number(refusal[1]) }) : undefined
}

/** In proxy.ts or middleware.ts, returning nothing lets the request go on. This response does that too, and takes headers. */
export function onwardInProxy([request, context]: Call): Response | undefined {
  const isProxy = 'nextUrl' in request && !('params' in Object(context))
  return isProxy ? new Response(null, { headers: { 'x-middleware-next': '1' } }) : undefined
}
