type Input = string | URL | Request

const IDEMPOTENT = ['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE', 'TRACE']
const CREDENTIAL_HEADER = /authorization$|api-?key$|(access|auth|private|api)-token$|subscription-key$/
const CREDENTIAL_PARAMETER = /^(api[_-]?key|access_token)$/i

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
    return new Outgoing(input, { ...init, body: await holder.arrayBuffer() }, false)
  }

  private constructor(input: Input, init: RequestInit | undefined, streams: boolean) {
    const given = typeof input === 'object' && 'bodyUsed' in input ? input : undefined
    const { method = given?.method, headers = given?.headers, signal = given?.signal } = init ?? {}
    this.input = input
    this.init = init
    this.signal = signal ?? undefined
    this.isStream = streams
    // This throws for bad arguments, as `fetch` would. Later that would pass for a lost connection.
    this.#head = new Request(given?.url ?? input, {
      method,
      headers,
      body: init?.body == null ? null : '',
    } as RequestInit)
  }

  /** Whether running it twice does no harm. */
  get isIdempotent(): boolean {
    return IDEMPOTENT.includes(this.#head.method.toUpperCase()) || Boolean(this.#head.headers.get('idempotency-key'))
  }

  /** It holds the credentials, so only its digest may leave the call. */
  get originAndCredentials(): string {
    const { origin, searchParams } = new URL(this.#head.url)
    const headers = [...this.#head.headers].filter(([name]) => CREDENTIAL_HEADER.test(name))
    return JSON.stringify([origin, headers, [...searchParams].filter(([name]) => CREDENTIAL_PARAMETER.test(name))])
  }

  /** For a callback, which may read the body. One that is a stream is left out. */
  toRequest(): Request {
    const { url, method, headers } = this.#head
    return new Request(url, { method, headers, body: this.isStream ? null : (this.init?.body ?? null) })
  }
}

function isStream(body: unknown): boolean {
  if (typeof body !== 'object' || body === null) return false
  return 'getReader' in body || Symbol.asyncIterator in body || 'next' in body || 'pipe' in body
}
