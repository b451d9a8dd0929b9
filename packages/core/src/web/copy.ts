/** Not a 101, nor `Response.error()` with its status 0, nor one that is being sent already, as a timeout's may be. */
export function canCopy(response: Response): boolean {
  return response.status >= 200 && !response.bodyUsed && !response.body?.locked
}

/** A response like this one, whose headers can be changed. The original's body is used up. */
export function copyOf(
  response: Response,
  body: ReadableStream | Uint8Array | null = response.body,
  status = response.status,
): Response {
  const statusText = status === response.status ? response.statusText : ''
  const copy = new Response(body, { status, statusText, headers: response.headers })
  // Bun names the type of a text only as it sends it. The copy has bytes, and a browser might take that for HTML.
  if (body && !copy.headers.has('content-type') && !new Response('text').headers.has('content-type')) {
    copy.headers.set('content-type', 'text/plain;charset=utf-8')
  }
  return copy
}
