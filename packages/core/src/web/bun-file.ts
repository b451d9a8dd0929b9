declare const Bun: { inspect(value: unknown): string } | undefined

const ONE_RANGE = /^bytes=(?=.*\d)(\d*)-(\d*)$/i

/**
 * Whether this is Bun, and the body is text, bytes or a file. Reading `body` would turn that into a stream, for which Bun
 * no longer finds the type or the length.
 */
export function isWholeOnBun(response: Response): boolean {
  return typeof Bun !== 'undefined' && /^ {2}(Blob|FileRef) /m.test(Bun.inspect(response))
}

/**
 * Bun answers a `Range` by itself only if it gets the `Bun.file` back untouched, and then nothing shows when the download
 * ends. So this cuts the range out. Returns undefined if the request has none, or the body is no such file.
 */
export function rangeOfBunFile(request: Request, response: Response): Promise<Response> | undefined {
  if (typeof Bun === 'undefined' || response.status !== 200 || request.method !== 'GET') return undefined
  const range = ONE_RANGE.exec(request.headers.get('range')?.trim() ?? '')
  // A server may ignore any range, and must ignore one whose condition it cannot check.
  if (!range || request.headers.has('if-range') || response.headers.has('content-range')) return undefined
  // Every other look at the body turns it into a stream.
  return /^ {2}FileRef /m.test(Bun.inspect(response)) ? cut(response, range[1], range[2]) : undefined
}

async function cut(response: Response, from: string, to: string): Promise<Response> {
  const headers = new Headers(response.headers)
  // It is still the file, and has not been read.
  const file = await response.blob()
  const { size } = file
  const start = from === '' ? Math.max(0, size - Number(to)) : Number(from)
  const end = from === '' || to === '' ? size : Math.min(size, Number(to) + 1)
  headers.delete('content-length')
  headers.set('accept-ranges', 'bytes')
  headers.set('content-range', start < end ? `bytes ${start}-${end - 1}/${size}` : `bytes */${size}`)
  if (start >= end) return new Response(null, { status: 416, headers })
  return new Response(bytesOf(file, start, end), { status: 206, headers })
}

const CHUNK_BYTES = 256 * 1024

/** A piece at a time, as the client takes them. */
function bytesOf(file: Blob, start: number, end: number): ReadableStream<Uint8Array> {
  let at = start
  return new ReadableStream({
    async pull(controller) {
      const chunk = file.slice(at, Math.min(end, at + CHUNK_BYTES))
      at += CHUNK_BYTES
      controller.enqueue(new Uint8Array(await chunk.arrayBuffer()))
      if (at >= end) controller.close()
    },
  })
}
