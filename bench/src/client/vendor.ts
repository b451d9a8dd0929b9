// A made-up vendor, which answers in any dialect. It shares no code with the client that it tests.

export interface Limit {
  /** `'requests'`, or the unit that a request's `x-cost` header counts. */
  readonly unit: string
  readonly kind: 'window' | 'aligned window' | 'sliding window' | 'bucket'
  readonly limit: number
  readonly windowMs: number
}

export interface VendorSettings {
  readonly dialect: keyof typeof DIALECTS
  readonly limits: readonly Limit[]
  /** What the limits are multiplied by, at a time since the start. */
  readonly scale?: (elapsedMs: number) => number
  /** Whether it answers 503 to everything. */
  readonly isDown?: (elapsedMs: number) => boolean
}

interface Standing extends Limit {
  readonly remaining: number
  /** Until it is as good as new, and until the request would fit. */
  readonly resetMs: number
  readonly waitMs: number
}

/** What one call adds to a sliding window. */
interface Charge {
  readonly units: number
  readonly endsAt: number
}

type Fields = Record<string, string | number>
type Dialect = (standings: readonly Standing[], now: number) => Fields

const seconds = (ms: number): number => Math.ceil(ms / 1000)
const forEach =
  (fields: (standing: Standing, now: number) => Fields): Dialect =>
  (standings, now) =>
    Object.assign({}, ...standings.map((standing) => fields(standing, now)))
const classic = (prefix: string, reset: (resetMs: number, now: number) => Fields): Dialect =>
  forEach(({ limit, remaining, resetMs }, now) => ({
    [`${prefix}-limit`]: limit,
    [`${prefix}-remaining`]: remaining,
    ...reset(resetMs, now),
  }))

export const DIALECTS = {
  'IETF draft 6': classic('ratelimit', (ms) => ({ 'ratelimit-reset': seconds(ms) })),
  'IETF draft 10': (standings) => ({
    ratelimit: standings
      .map(({ unit, remaining, resetMs }) => `"${unit}";r=${remaining};t=${seconds(resetMs)}`)
      .join(', '),
    'ratelimit-policy': standings
      .map(({ unit, limit, windowMs }) => `"${unit}";q=${limit};w=${seconds(windowMs)}`)
      .join(', '),
  }),
  'X-RateLimit': classic('x-ratelimit', (ms) => ({ 'x-ratelimit-reset': seconds(ms) })),
  GitHub: classic('x-ratelimit', (ms, now) => ({ 'x-ratelimit-reset': seconds(now + ms) })),
  Discord: classic('x-ratelimit', (ms, now) => ({
    'x-ratelimit-reset': ((now + ms) / 1000).toFixed(3),
    'x-ratelimit-reset-after': (Math.ceil(ms) / 1000).toFixed(3),
  })),
  OpenAI: forEach(({ unit, limit, remaining, resetMs }) => ({
    [`x-ratelimit-limit-${unit}`]: limit,
    [`x-ratelimit-remaining-${unit}`]: remaining,
    [`x-ratelimit-reset-${unit}`]: resetMs < 1000 ? `${Math.ceil(resetMs)}ms` : `${Math.ceil(resetMs) / 1000}s`,
  })),
  Anthropic: forEach(({ unit, limit, remaining, resetMs }, now) => ({
    [`anthropic-ratelimit-${unit}-limit`]: limit,
    [`anthropic-ratelimit-${unit}-remaining`]: remaining,
    [`anthropic-ratelimit-${unit}-reset`]: new Date(seconds(now + resetMs) * 1000).toISOString().replace('.000', ''),
  })),
  Shopify: forEach(({ limit, remaining }) => ({ 'x-shopify-shop-api-call-limit': `${limit - remaining}/${limit}` })),
  'Retry-After alone': () => ({}),
  'no headers': () => ({}),
} satisfies Record<string, Dialect>

export class Vendor {
  /** When each call came, since the start, with its status and cost. */
  readonly calls: { readonly at: number; readonly status: number; readonly cost: number }[] = []
  readonly #settings: VendorSettings
  readonly #start: number
  readonly #usages: { used: number; at: number; endsAt: number; log: Charge[] }[]

  constructor(settings: VendorSettings, start: number = Date.now()) {
    this.#start = start
    this.#settings = settings
    this.#usages = settings.limits.map(() => ({ used: 0, at: this.#start, endsAt: 0, log: [] }))
  }

  answer(cost: number, now: number = Date.now()): { status: number; headers: Record<string, string> } {
    const { dialect, isDown } = this.#settings
    const at = now - this.#start
    const fields: Fields = { date: new Date(now).toUTCString() }
    let status = 503
    if (!isDown?.(at)) {
      const waitMs = Math.max(...this.#standings(cost, now).map((standing) => standing.waitMs))
      status = waitMs === 0 ? 200 : dialect === 'GitHub' ? 403 : 429
      for (const [index, { unit, kind, windowMs }] of this.#settings.limits.entries()) {
        if (waitMs > 0) break
        const units = unit === 'requests' ? 1 : cost
        this.#usages[index].used += units
        if (kind === 'sliding window') this.#usages[index].log.push({ units, endsAt: now + windowMs })
      }
      Object.assign(fields, DIALECTS[dialect](this.#standings(cost, now), now))
      if (waitMs > 0 && dialect !== 'no headers' && dialect !== 'GitHub') fields['retry-after'] = seconds(waitMs)
    }
    this.calls.push({ at, status, cost })
    return { status, headers: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, String(value)])) }
  }

  #standings(cost: number, now: number): Standing[] {
    return this.#settings.limits.map((terms, index) => {
      const { unit, kind, windowMs } = terms
      const limit = Math.round(terms.limit * (this.#settings.scale?.(now - this.#start) ?? 1))
      const usage = this.#usages[index]
      if (kind === 'bucket')
        usage.used = Math.max(0, Math.min(limit, usage.used) - ((now - usage.at) * limit) / windowMs)
      else if (kind === 'sliding window') {
        while (usage.log[0]?.endsAt <= now) usage.used -= (usage.log.shift() as Charge).units
        // Its reset is when the oldest call stops counting.
        usage.endsAt = usage.log[0]?.endsAt ?? now + windowMs
      } else if (now >= usage.endsAt) {
        usage.used = 0
        usage.endsAt = now + windowMs - (kind === 'aligned window' ? now % windowMs : 0)
      }
      usage.at = now
      const timeFor = (units: number): number => (kind === 'bucket' ? (units * windowMs) / limit : usage.endsAt - now)
      const excess = usage.used + (unit === 'requests' ? 1 : cost) - limit
      const remaining = Math.max(0, Math.floor(limit - usage.used + 1e-9))
      return { ...terms, limit, remaining, resetMs: timeFor(usage.used), waitMs: excess > 1e-9 ? timeFor(excess) : 0 }
    })
  }
}

/** How many calls of an average cost a client that knew everything would get through. */
export function possibleCalls(settings: VendorSettings, cost: number, start: number, durationMs: number): number {
  const vendor = new Vendor(settings, start)
  let calls = 0
  for (let at = start; at < start + durationMs; at += 5) while (vendor.answer(cost, at).status === 200) calls++
  return calls
}
