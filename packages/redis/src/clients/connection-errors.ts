export interface Emitter {
  /** The socket of an ioredis client. */
  readonly stream?: { readonly writableEnded: boolean; readonly bytesRead: number; destroy(): unknown }
  listeners(event: 'error'): object[]
  on(event: string, listener: (error: Error) => void): unknown
}

export interface ConnectionErrors {
  latest: Error | undefined
}

/** By listener, since several objects can stand for one node-redis client, and they share its listeners. */
const watched = new WeakMap<object, ConnectionErrors>()

/**
 * Keeps a client's latest error until it is next ready. It listens once, however many stores share the client.
 * node-redis ends the process on an error that nobody hears.
 */
export function watchErrors(client: Emitter): ConnectionErrors {
  for (const listener of client.listeners('error')) {
    const known = watched.get(listener)
    if (known) return known
  }
  const errors: ConnectionErrors = { latest: undefined }
  const record = (event: string | (Error & { lastNodeError?: Error })) => {
    // node-redis's Sentinel client also emits text, and an ioredis cluster wraps the node's error.
    const error = typeof event === 'string' ? new Error(event) : (event?.lastNodeError ?? event)
    // A library's summary, such as "All sentinels are unreachable", must not hide why. A socket's error is news.
    const hidesRefusal = isRefusal(errors.latest) && !isRefusal(error) && !(error as NodeJS.ErrnoException)?.code
    if (!hidesRefusal) errors.latest = error
  }
  watched.set(record, errors)
  client.on('error', record)
  client.on('node-error', record)
  client.on('ready', () => {
    // Early versions of ioredis can say so of a connection that they are closing for a wrong password.
    if (!client.stream?.writableEnded) errors.latest = undefined
  })
  return errors
}

function isRefusal(error: Error | undefined): boolean {
  return /\b(?:WRONGPASS|NOAUTH|NOPERM)\b/.test(error?.message ?? '')
}
