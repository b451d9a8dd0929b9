import { setTimeout } from 'node:timers/promises'
import { pacedFetch } from '@spillway/client'
import type { Store } from '@spillway/core'
import Bottleneck from 'bottleneck'
import { Effect, Layer } from 'effect'
import { FetchHttpClient, HttpClient } from 'effect/http'
import { RateLimiter } from 'effect/persistence'

const RETRIES = 3

export interface Worker {
  /** For those that must be told a limit. */
  readonly guess: { readonly limit: number; readonly windowMs: number }
  /** Given where there are several workers. */
  readonly store: Store | undefined
  readonly signal: AbortSignal
}

/** Makes one call, with its retries. */
type Call = (url: string, headers: Record<string, string>) => Promise<unknown>

export const CONTENDERS: Record<string, (worker: Worker) => Call | Promise<Call>> = {
  '`pacedFetch`': ({ store, signal }) => {
    const tenant = (request: Request): string => request.headers.get('x-tenant') ?? 'big'
    const paced = pacedFetch({ name: 'vendor', signal, tenant, ...(store && { store }) })
    return (url, headers) => paced(url, { headers })
  },
  'plain retries': ({ signal }) => withRetries((url, headers) => fetch(url, { headers }), signal),
  Bottleneck: ({ guess, signal }) => {
    const limiter = new Bottleneck({ minTime: guess.windowMs / guess.limit })
    signal.addEventListener('abort', () => void limiter.stop())
    return withRetries((url, headers) => limiter.schedule(() => fetch(url, { headers })), signal)
  },
  Effect: async ({ guess, signal }) => {
    const client = await Effect.gen(function* () {
      const limiter = yield* RateLimiter.make
      const terms = { limiter, key: 'vendor', limit: guess.limit, window: guess.windowMs, times: RETRIES }
      return HttpClient.withRateLimiter(yield* HttpClient.HttpClient, terms)
    }).pipe(Effect.provide(Layer.merge(FetchHttpClient.layer, RateLimiter.layerStoreMemory)), Effect.runPromise)
    return (url, headers) => Effect.runPromise(client.get(url, { headers }), { signal })
  },
}

function withRetries(send: (...call: Parameters<Call>) => Promise<Response>, signal: AbortSignal): Call {
  return async (url, headers) => {
    for (let tries = 0; ; tries++) {
      const response = await send(url, headers)
      if (response.ok || tries === RETRIES) return
      const toldMs = 1000 * Number(response.headers.get('retry-after'))
      await setTimeout(toldMs || 500 * 2 ** tries * (0.5 + Math.random() / 2), undefined, { signal })
    }
  }
}
