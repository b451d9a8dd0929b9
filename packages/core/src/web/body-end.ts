import { after } from '../timer.js'

/** A server starts on a body at once. One that nobody has asked for by then was dropped, by outer middleware perhaps. */
const UNREAD_MS = 5000

/**
 * A stream of the same bytes as `body`. Calls `onEnd` once, when `body` ends, fails, is cancelled or is left unread, or
 * when the client leaves.
 */
export function watchBody(body: ReadableStream, clientLeft: AbortSignal, onEnd: () => void): ReadableStream {
  const reader = body.getReader()
  let open = true
  const stopWaiting = after(UNREAD_MS, end)
  function end(): void {
    if (!open) return
    open = false
    stopWaiting()
    onEnd()
  }
  reader.closed.then(end, end)
  if (clientLeft.aborted) end()
  else clientLeft.addEventListener('abort', end, { once: true })

  // A body that is in memory already is one chunk and its end. It is over at once, whether or not anyone reads it.
  const readAhead = [reader.read(), reader.read()]
  for (const read of readAhead) read.catch(end)

  return new ReadableStream(
    {
      async pull(controller) {
        stopWaiting()
        const { done, value } = await (readAhead.shift() ?? reader.read())
        if (done) controller.close()
        else controller.enqueue(value)
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  )
}
