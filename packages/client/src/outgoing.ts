type Input = string | URL | Request
type Body = NonNullable<RequestInit['body']>

const IDEMPOTENT = ['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE', 'TRACE']
const CREDENTIAL_NAME = /authorization$|(api|app|access|auth|private|subscription)[_-]?(key|token)$|^appid$/i

/** The arguments of one call of `fetch`, in a form that can be sent again unless the body is a stream. */
export class Outgoing {
  readonly input: Input
  readonly init: RequestInit | undefined
  readonly signal: AbortSignal | undefined
  readonly isStream: boolean
  /** Without the body. */
  readonly #head: Request

  static async of(input: Input, init: RequestInit | undefined): Promise<Outgoing> {
    if (typeof input !== 'object' || !('bodyUsed' in input) || !input.body || init?.body != null) {
      return new Outgoing(input, init, isStream(init?.body))
    }
    let holder: Request
    try {
      // The Fetch standard refuses this mode for a stream, which is the only way to tell one.
      holder = new Request(input, { method: 'POST', mode: 'no-cors' })
    } catch {
      return new Outgoing(input, init, true)
    }
    return new Outgoing(input, { ...copyOf(init), body: await holder.arrayBuffer() }, false)
  }

  private constructor(input: Input, init: RequestInit | undefined, streams: boolean) {
    const given = typeof input === 'object' && 'bodyUsed' in input ? input : undefined
    this.input = given ?? String(input)
    this.init = copyOf(init)
    const { method = given?.method, headers = given?.headers, signal = given?.signal, body } = this.init ?? {}
    this.signal = signal ?? undefined
    this.isStream = streams
    // This throws for bad arguments, as `fetch` would. Later that would pass for a lost connection.
    const url = given?.url ?? String(input)
    const { username, password } = discreetly('The URL is not valid.', () => new URL(url, baseUrl()))
    if (username || password) throw new TypeError('The URL holds a user name or a password: send them in a header.')
    // Bytes, since text would add a Content-Type.
    this.#head = new Request(url, { method, headers, body: body == null ? null : new Uint8Array() } as RequestInit)
  }

  /** Whether running it twice does no harm. */
  get isIdempotent(): boolean {
    return IDEMPOTENT.includes(this.#head.method.toUpperCase()) || Boolean(this.#head.headers.get('idempotency-key'))
  }

  /** It holds the credentials, so only its digest may leave the call. */
  get originAndCredentials(): string {
    const { origin, searchParams } = new URL(this.#head.url)
    return JSON.stringify([origin, [...this.#head.headers, ...searchParams].filter(isCredential)])
  }

  /** For a callback, which may read the body. One that is a stream is left out. */
  toRequest(): Request {
    const { url, method, headers } = this.#head
    return new Request(url, { method, headers, body: this.isStream ? null : (this.init?.body ?? null) })
  }
}

/** A plain `key` often names a record, so it counts only if it looks like one of Google's. */
function isCredential([name, value]: [string, string]): boolean {
  return CREDENTIAL_NAME.test(name) || (name === 'key' && value.startsWith('AIza'))
}

function isStream(body: unknown): boolean {
  if (typeof body !== 'object' || body === null) return false
  return 'getReader' in body || Symbol.asyncIterator in body || 'next' in body || 'pipe' in body
}

/** `fetch` reads its arguments at once, so its caller may change them while the call waits here. */
function copyOf(init: RequestInit | undefined): RequestInit | undefined {
  if (!init) return undefined
  const copy = { ...init }
  if (init.headers) copy.headers = discreetly('A header has a bad name or value.', () => new Headers(init.headers))
  if (init.body) copy.body = copyOfBody(init.body)
  return copy
}

function copyOfBody(body: Body): Body {
  if (body instanceof URLSearchParams) return new URLSearchParams(body)
  if (body instanceof ArrayBuffer) return body.slice(0)
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice()
  if (!(body instanceof FormData)) return body
  const form = new FormData()
  for (const [name, value] of body) form.append(name, value)
  return form
}

/** The platform's own error would quote the value, which may hold credentials. */
function discreetly<Value>(message: string, make: () => Value): Value {
  try {
    return make()
  } catch {
    throw new TypeError(message)
  }
}

/** In a browser, a URL may be relative. */
function baseUrl(): string | undefined {
  return (globalThis as { location?: { href: string } }).location?.href
}
