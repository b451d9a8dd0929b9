import { parseDictionary, parseList } from 'structured-headers'
import { countOf, type Delay, delayOf, sensible } from './values.js'

/** A response may name any number. */
export const MAX_ALLOWANCES = 8

/** What one response says of one of the vendor's allowances. */
export interface Reading {
  readonly id: string
  readonly unit: string
  readonly remaining: number
  readonly limit: number | undefined
  /** By then it has more to give. */
  readonly reset: Delay | undefined
}

interface Dialect {
  /** Matches the name of the header that says what is left. Its group names the allowance, if there are several. */
  readonly remaining: RegExp
  /** The other headers, as replacements of that match. The first reset that makes sense counts. */
  readonly limit: string
  readonly resets: readonly string[]
}

const DIALECTS: readonly Dialect[] = [
  // The IETF's draft 6, and Twitch.
  { remaining: /^ratelimit-remaining$/, limit: 'ratelimit-limit', resets: ['ratelimit-reset'] },
  // GitHub, Discord and most others.
  {
    remaining: /^x-ratelimit-remaining$/,
    limit: 'x-ratelimit-limit',
    resets: ['x-ratelimit-reset-after', 'x-ratelimit-reset'],
  },
  { remaining: /^x-rate-limit-remaining$/, limit: 'x-rate-limit-limit', resets: ['x-rate-limit-reset'] },
  // OpenAI.
  { remaining: /^x-ratelimit-remaining-(.+)$/, limit: 'x-ratelimit-limit-$1', resets: ['x-ratelimit-reset-$1'] },
  {
    remaining: /^anthropic-ratelimit-(.+)-remaining$/,
    limit: 'anthropic-ratelimit-$1-limit',
    resets: ['anthropic-ratelimit-$1-reset'],
  },
]

/** `now` is the vendor's time. */
export function readingsOf(headers: Headers, now: number): Reading[] {
  const all = [...ofIetf(headers.get('ratelimit') ?? '', headers.get('ratelimit-policy') ?? ''), ...ofShopify(headers)]
  for (const [name, text] of headers) {
    for (const { remaining, limit, resets } of DIALECTS) {
      const [match, id = 'requests'] = remaining.exec(name) ?? []
      if (match === undefined) continue
      const other = (pattern: string): string | null => headers.get(name.replace(remaining, pattern))
      const reset = resets.map((pattern) => delayOf(other(pattern), now)).find(Boolean)
      all.push(reading(id, id.replace(/^project-/, ''), countOf(text), countOf(other(limit)), reset))
    }
  }
  // One allowance is often given in two dialects.
  const byId = new Map<string, Reading>()
  for (const one of all) if (one && !byId.get(one.id)?.reset) byId.set(one.id, one)
  return [...byId.values()].slice(0, MAX_ALLOWANCES)
}

/** How long the vendor asks its client to stay away. */
export function retryAfterOf(headers: Headers, now: number): number | undefined {
  const exact = sensible(countOf(headers.get('retry-after-ms')) ?? Number.NaN, 1)
  return (exact ?? delayOf(headers.get('retry-after'), now))?.ms
}

function reading(id: string, unit: string, remaining?: number, limit?: number, reset?: Delay): Reading | undefined {
  if (remaining === undefined) return undefined
  return { id, unit, remaining, limit: limit && limit >= remaining ? limit : undefined, reset }
}

/** Used, and then the size: `32/40`. */
function ofShopify(headers: Headers): (Reading | undefined)[] {
  const [used, size] = headers.get('x-shopify-shop-api-call-limit')?.split('/').map(countOf) ?? []
  return used === undefined || !size ? [] : [reading('requests', 'requests', Math.max(0, size - used), size)]
}

/** A list from draft 8 on, in which draft 12 renames `r` and `t`. Draft 7 has a dictionary. */
function ofIetf(usage: string, policies: string): (Reading | undefined)[] {
  const count = (value: unknown): number | undefined => (typeof value === 'number' && value >= 0 ? value : undefined)
  const seconds = (value: unknown): Delay | undefined => sensible((count(value) ?? Number.NaN) * 1000, 1000)
  const fields = parsed(parseDictionary, usage)
  if (fields?.has('remaining')) {
    const [remaining, limit, reset] = ['remaining', 'limit', 'reset'].map((name) => fields.get(name)?.[0])
    return [reading('requests', 'requests', count(remaining), count(limit), seconds(reset))]
  }
  const terms = new Map(parsed(parseList, policies)?.map(([name, parameters]) => [String(name), parameters]))
  return (parsed(parseList, usage) ?? []).map(([name, parameters]) => {
    const policy = terms.get(String(name))
    const unit = String(policy?.get('qu') ?? 'requests').replace(/^(concurrent-)?requests?$/, 'requests')
    const remaining = count(parameters.get('r') ?? parameters.get('a'))
    return reading(
      `"${name}"`,
      unit,
      remaining,
      count(policy?.get('q')),
      seconds(parameters.get('t') ?? parameters.get('w')),
    )
  })
}

function parsed<Value>(parse: (text: string) => Value, text: string): Value | undefined {
  try {
    return parse(text)
  } catch {
    return undefined
  }
}
