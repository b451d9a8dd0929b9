import { invalidOption } from './errors.js'
import { sharedListener } from './shared-listener.js'

/** The option that lets a server close without sitting out its clients' waits. */
export interface ShutdownOptions {
  /** Abort it when the server shuts down. Whatever waits, or would have to, is then turned away at once. */
  signal?: AbortSignal | undefined
}

export function checkSignal(signal: AbortSignal | undefined): AbortSignal | undefined {
  if (signal === undefined || typeof signal?.throwIfAborted === 'function') return signal
  throw invalidOption('signal', signal, "give an AbortSignal, such as a controller's signal")
}

const whenAborted = sharedListener<AbortSignal>((signal, listener) => signal.addEventListener('abort', listener))

/** Calls `listener` when the signal is aborted: at once, if it has been. Returns a function that cancels that. */
export function onShutdown(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted === false) return whenAborted(signal, listener)
  if (signal) listener()
  return () => {}
}
