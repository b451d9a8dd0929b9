import type { Limit, VendorSettings } from './vendor.js'

export const DURATION_MS = 30_000
export const REQUESTS = { unit: 'requests', limit: 60, windowMs: 3000 } as const
export const STORM = { from: 6000, to: 16_000 } as const

const window: Limit = { ...REQUESTS, kind: 'window' }
const bucket: Limit = { ...REQUESTS, kind: 'bucket' }

export interface Scenario extends VendorSettings {
  readonly workers?: number
  readonly callers?: number
  readonly smallTenants?: number
}

export const SCENARIOS: Record<string, Scenario> = {
  'IETF headers, window': { dialect: 'IETF draft 10', limits: [window] },
  '`X-RateLimit`, sliding window': { dialect: 'X-RateLimit', limits: [{ ...REQUESTS, kind: 'sliding window' }] },
  'OpenAI, buckets of requests and tokens': {
    dialect: 'OpenAI',
    limits: [bucket, { ...bucket, unit: 'tokens', limit: 6000 }],
  },
  'a limit that falls to 30%, then rises to 150%': {
    dialect: 'X-RateLimit',
    limits: [bucket],
    scale: (elapsedMs) => (elapsedMs < 10_000 ? 1 : elapsedMs < 20_000 ? 0.3 : 1.5),
  },
  'no headers, bucket': { dialect: 'no headers', limits: [bucket] },
  'four workers, window': { dialect: 'X-RateLimit', limits: [window], workers: 4 },
  'a storm of 503s for ten seconds': {
    dialect: 'X-RateLimit',
    limits: [bucket],
    isDown: (elapsedMs) => elapsedMs >= STORM.from && elapsedMs < STORM.to,
  },
  'one big tenant and ten small ones': { dialect: 'X-RateLimit', limits: [bucket], callers: 200, smallTenants: 10 },
}
