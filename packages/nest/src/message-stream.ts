import { finalize, Observable, takeWhile } from 'rxjs'
import type { Call } from './call.js'

/** For a handler that never answers a client that has left. */
const LONGEST_WAIT_MS = 30_000

/**
 * Ends a message's call with its stream. Nest subscribes to that at once, or never if the client has left.
 * Under an interceptor, every result is a stream. An async handler then runs on after its client has left, up to its first value.
 */
export function endingWith(stream: Observable<unknown>, call: Call): Observable<unknown> {
  const end = (): void => void call.end()
  const ifDropped = setImmediate(end)
  return new Observable((subscriber) => {
    clearImmediate(ifDropped)
    let isRunning = call.context?.getHandler().constructor.name === 'AsyncFunction'
    const isHeard = (): boolean => {
      isRunning = false
      return !subscriber.closed
    }
    const following = stream.pipe(takeWhile(isHeard), finalize(end)).subscribe({
      next: (value) => subscriber.next(value),
      error: (error) => subscriber.error(error),
      complete: () => subscriber.complete(),
    })
    return () => {
      const timer = setTimeout(() => following.unsubscribe(), LONGEST_WAIT_MS).unref()
      following.add(() => clearTimeout(timer))
      if (!isRunning) following.unsubscribe()
    }
  })
}
