export type { Awaitable, Duration, Observer, Policy, Store } from '@spillway/core'
export type { PacedFetchOptions } from './options.js'
export { pacedFetch } from './paced-fetch.js'
