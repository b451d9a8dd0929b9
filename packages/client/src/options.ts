import type { Awaitable, Duration, Observer, Policy, Store } from '@spillway/core'
import { checkOptionNames, duration, invalidOption } from '@spillway/core/internal'
import {
  checkSignal,
  INLINE_POLICY_OPTIONS,
  Observers,
  optionalCallback,
  printableName,
  wholeNumber,
} from '@spillway/core/internal/client'

/** The options of a policy, or `policies`, set a ceiling that you know. */
export interface PacedFetchOptions extends Omit<Policy, 'name' | 'maxWait' | 'blockFor'> {
  policies?: readonly Policy[] | undefined
  /** Its name in metrics. Workers with one name on one store pace together. Required when `store` is given. */
  name?: string | undefined
  /** Default: this process alone. */
  store?: Store | undefined
  /** Which of the vendor's allowances a request uses. Default: its origin and credentials. */
  key?: ((request: Request) => Awaitable<string | number | null | undefined>) | undefined
  /** Estimates by unit, such as `{ tokens: 1200 }`. Default: each unit's recent average. */
  cost?: ((request: Request) => Awaitable<Readonly<Record<string, number | undefined>> | null | undefined>) | undefined
  /** Whose call it is. Within one priority, tenants take turns. */
  tenant?: ((request: Request) => Awaitable<string | number | null | undefined>) | undefined
  /** Higher goes first. Default 0. */
  priority?: ((request: Request) => Awaitable<number | null | undefined>) | undefined
  /** How often one call is sent again. Default 3. */
  retries?: number | undefined
  /** The longest that a call waits in all. Default `'1m'`. */
  maxWait?: Duration | undefined
  /** The most calls that may wait for one key. Default 1000. */
  maxQueue?: number | undefined
  observers?: readonly Observer[] | undefined
  /** Abort it at shutdown. Calls that wait then reject with its reason. */
  signal?: AbortSignal | undefined
  /** The `fetch` that sends. Default: the global one. */
  fetch?: ((input: string | URL | Request, init?: RequestInit) => Promise<Response>) | undefined
}

export interface Settings {
  readonly name: string
  readonly retries: number
  readonly maxWait: number
  readonly maxQueue: number
  readonly observers: Observers | undefined
  readonly signal: AbortSignal | undefined
}

export const CEILING_OPTIONS: readonly string[] = [
  ...INLINE_POLICY_OPTIONS.filter((name) => name !== 'maxWait' && name !== 'blockFor'),
  'policies',
]
const CALLBACKS = ['key', 'cost', 'tenant', 'priority', 'fetch'] as const
const OTHERS = ['name', 'store', 'retries', 'maxWait', 'maxQueue', 'observers', 'signal']

export function settingsOf(options: PacedFetchOptions): Settings {
  if (typeof options === 'string' || options instanceof URL || options instanceof Request) {
    throw invalidOption(
      'options',
      typeof options,
      'that is a request; write pacedFetch()(url), and keep the first result',
    )
  }
  checkOptionNames(options, [...CEILING_OPTIONS, ...CALLBACKS, ...OTHERS])
  for (const name of CALLBACKS) optionalCallback(name, options[name])
  const { name = 'default', retries = 3, maxWait = '1m', maxQueue = 1000 } = options
  if (options.store !== undefined && options.name === undefined) {
    throw invalidOption(
      'name',
      undefined,
      "workers with one name on one store pace together, so give one, such as 'openai'",
    )
  }
  return {
    name: printableName('name', name),
    retries: wholeNumber('retries', retries, 0),
    maxWait: duration('maxWait', maxWait, 0),
    maxQueue: wholeNumber('maxQueue', maxQueue, 0),
    observers: Observers.of(options.observers),
    signal: checkSignal(options.signal),
  }
}
