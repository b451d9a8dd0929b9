import type { Awaitable } from '../awaitable.js'
import { platform } from '../platform.js'
import { after } from '../timer.js'
import { copyOf } from './copy.js'

/** A server starts on a body at once. One that nobody has asked for by then was dropped, by outer middleware perhaps. */
const UNREAD_MS = 5000

type Read = ReturnType<ReadableStreamDefaultReader<Uint8Array>['read']>

/**
 * A response with the same bytes, which its client does not see complete before `onEnd` has resolved. That is called when
 * the body ends, fails, is cancelled or is left unread, or when the client leaves, and may be called again.
 */
export async function watchBody(
  response: Response,
  clientLeft: AbortSignal,
  onEnd: () => Awaitable<void>,
): Promise<Response> {
  const reader = (response.body as ReadableStream<Uint8Array>).getReader()
  // Workers allows one read at a time.
  const firstRead = reader.read()
  const readAhead = [firstRead, firstRead.then(() => reader.read())]
  // A body that is in memory already is one chunk and its end.
  const nextTurn = new Promise<undefined>((resolve) => platform.nextRealTurn(() => resolve(undefined)))
  const [first, second] = (await Promise.race([Promise.all(readAhead).catch(() => {}), nextTurn])) ?? []
  if (second?.done && (first?.done || ArrayBuffer.isView(first?.value))) {
    await onEnd()
    return copyOf(response, first?.value ?? new Uint8Array())
  }
  // A fetched body has been decoded, and is longer than its header says.
  const stated = response.headers.has('content-encoding') ? null : response.headers.get('content-length')
  const length = Number(stated ?? Number.POSITIVE_INFINITY)
  return copyOf(response, passOn(reader, readAhead, length, clientLeft, onEnd))
}

function passOn(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  readAhead: Read[],
  length: number,
  clientLeft: AbortSignal,
  onEnd: () => Awaitable<void>,
): ReadableStream {
  const stopWaiting = after(UNREAD_MS, end)
  function end(): Awaitable<void> {
    stopWaiting()
    return onEnd()
  }
  reader.closed.then(end, end)
  if (clientLeft.aborted) end()
  else clientLeft.addEventListener('abort', end, { once: true })

  let bytes = 0
  return new ReadableStream(
    {
      async pull(controller) {
        stopWaiting()
        const { done, value } = await (readAhead.shift() ?? reader.read()).catch(async (error) => {
          await end()
          throw error
        })
        bytes += value?.byteLength ?? 0
        // A client that knows the length does not wait for the stream to close.
        if (done || bytes >= length) await end()
        if (done) controller.close()
        else controller.enqueue(value)
      },
      cancel: (reason) => reader.cancel(reason).finally(end),
    },
    { highWaterMark: 0 },
  )
}
