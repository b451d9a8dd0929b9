import type { ApiKeySource } from './api-keys.js'

/** Lets the parts of a limit share what they inherit, so that each callback and look-up runs once for a request. */
export class SharedCallbacks<Request> {
  readonly #answers = new WeakMap<object, Map<object, unknown>>()

  /** A request that comes by again may have signed in since. */
  forget(request: Request): void {
    this.#answers.delete(request as object)
  }

  callback<Answer>(callback: ((request: Request) => Answer) | undefined): ((request: Request) => Answer) | undefined {
    return callback && ((request) => this.#once(request, callback, () => callback(request)))
  }

  apiKeys(apiKeys: ApiKeySource | undefined): ApiKeySource | undefined {
    return (
      apiKeys && {
        identify: (headers, addressKey, request) =>
          this.#once(request, apiKeys, () => apiKeys.identify(headers, addressKey, request)),
      }
    )
  }

  #once<Answer>(request: unknown, source: object, ask: () => Answer): Answer {
    const answers = this.#answers.get(request as object) ?? new Map<object, unknown>()
    this.#answers.set(request as object, answers)
    if (!answers.has(source)) answers.set(source, ask())
    return answers.get(source) as Answer
  }
}
