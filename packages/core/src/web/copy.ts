/** A response like this one, whose headers can be changed. The original's body is used up. */
export function copyOf(
  response: Response,
  body: ReadableStream | null = response.body,
  status = response.status,
): Response {
  const statusText = status === response.status ? response.statusText : ''
  const copy = new Response(body, { status, statusText, headers: response.headers })
  // Bun names the type of a text only as it sends it. The copy has a stream, and a browser might take that for HTML.
  if (body && !copy.headers.has('content-type') && !new Response('text').headers.has('content-type')) {
    copy.headers.set('content-type', 'text/plain;charset=utf-8')
  }
  return copy
}
