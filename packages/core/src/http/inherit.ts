import { LIMITER_OPTIONS } from '../limiter/limiter-options.js'
import type { ApiKeySource } from './api-keys.js'
import type { PartOptions } from './gate-options.js'

/** What a route's limit or a part takes from a wider limit, beside options. */
export interface Inheritance {
  /** The wider limit's `apiKey` with its cache, so that a request is looked up once. */
  readonly apiKeys: ApiKeySource | undefined
  /** The plan was chosen for the wider limit, so it counts here only as a name in this limit's own `plans`. */
  readonly plan: boolean
}

/** The options of a route's limit or of a part: its `own`, and each that is `offered` and does not clash with them. */
export function inherit<Options extends PartOptions<never>>(
  own: Options,
  offered: Partial<Options>,
  apiKeys: ApiKeySource | undefined,
): [Options, Inheritance] {
  const withheld = ['apiKey', ...(own.limiter ? LIMITER_OPTIONS : []), ...(own.apiKey ? ['key', 'plan'] : [])]
  const taken = Object.entries(offered).filter(([option]) => !withheld.includes(option))
  const given = Object.entries(own).filter(([, value]) => value !== undefined)
  return [Object.fromEntries([...taken, ...given]) as Options, { apiKeys, plan: !own.plan && !own.apiKey }]
}
