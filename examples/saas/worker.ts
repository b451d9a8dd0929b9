import { type RunOptions, runAll } from '@spillway/core'
import type { Limits } from './limits.js'
import { estimate, type Summary, summarize } from './model.js'

export type Worker = (text: string, options: Pick<RunOptions, 'priority' | 'signal'>) => Promise<Summary>

/** Calls the model when the vendor's limits on requests and on tokens both have room. Up to 100 jobs wait. */
export function createWorker(vendor: Limits['vendor']): Worker {
  return (text, options) =>
    runAll(
      {
        requests: { limiter: vendor.requests, key: 'all' },
        tokens: { limiter: vendor.tokens, key: 'all', cost: estimate(text) },
      },
      async ({ parts }) => {
        const result = await summarize(text)
        await parts.tokens.settle(result.tokens)
        return result
      },
      { ...options, maxQueue: 100 },
    )
}
