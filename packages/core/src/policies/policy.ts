import type { Algorithm, Terms } from '../algorithms/algorithm.js'
import { block } from '../algorithms/block.js'
import { concurrency } from '../algorithms/concurrency.js'
import { fixedWindow } from '../algorithms/fixed-window.js'
import { leakyBucket } from '../algorithms/leaky-bucket.js'
import { slidingWindow } from '../algorithms/sliding-window.js'
import { slidingWindowCounter } from '../algorithms/sliding-window-counter.js'
import { tokenBucket } from '../algorithms/token-bucket.js'
import { invalidOption } from '../errors.js'
import { flag, oneOf, printableName, refuse, wholeNumber, within } from '../options/checks.js'
import { type Duration, durationText, quietDuration } from '../options/duration.js'
import { type BlockTerms, compileBlockFor } from './block-for.js'
import { calendarOf, nominalWindow } from './periods.js'

export type AlgorithmName =
  'token-bucket' | 'leaky-bucket' | 'fixed-window' | 'sliding-window' | 'sliding-window-counter' | 'concurrency'

/**
 * One limit.
 *
 * @example { algorithm: 'token-bucket', limit: 10, window: '1s', burst: 20 }
 */
export interface Policy {
  /** Default `'token-bucket'`. */
  algorithm?: AlgorithmName | undefined
  /** Whole units for each window; 0 denies every call that has a cost. Default 60. */
  limit?: number | undefined
  /** Default `'1m'`, or in a plan the base policy's. A fixed window also takes a calendar period: `'day'`, `'week'`, `'month'` or `'year'`. */
  window?: Duration | undefined
  /** Calendar periods only: an IANA name, such as `'Europe/Berlin'`. Default UTC. */
  timeZone?: string | undefined
  /** Calendar periods only: a Date, or ISO text with an offset, at which one period starts. */
  anchor?: Date | string | undefined
  /** Buckets only: the capacity. Default `limit`. */
  burst?: number | undefined
  /** Buckets only: the longest delay to accept instead of denying. Default 0, or `'30s'` for a leaky bucket. */
  maxWait?: Duration | undefined
  /** Buckets only: a cold key gets a third of the rate and burst, and steady demand raises both over this long. */
  warmUp?: Duration | undefined
  /** Fixed window only: start windows at multiples of `window` since the Unix epoch. */
  align?: boolean | undefined
  /** A denial by this policy blocks the key for this long. With a list, each block takes the next length, and the last repeats. */
  blockFor?: Duration | readonly Duration[] | undefined
  /** With a list in `blockFor`: the key starts from the first length again this long after its last block ended. Default `'1d'`. */
  forgetAfter?: Duration | undefined
  /** Concurrency only: a slot lapses this long after its process last renewed it. Default `'30s'`. */
  lease?: Duration | undefined
  /** Shown in headers, bodies and metrics: printable ASCII, unique in its list. */
  name?: string | undefined
}

/** A policy that has been checked, with its defaults filled in. */
export interface Rule extends Terms, BlockTerms {
  readonly name: string
  readonly algorithmName: AlgorithmName
  readonly algorithm: Algorithm
  /** The policy's own `burst`, or 0 if its capacity follows its limit. */
  readonly burst: number
  /** 0 if the rule has no warm-up. */
  readonly warmUp: number
  /** The policy's own `warmUp`, or 0. A limit of 0 has no warm-up, but an override may raise that limit. */
  readonly ownWarmUp: number
  /** Whether the policy has `maxWait` or `blockFor`. It stays true in the forms of a plan that take those off. */
  readonly delaysOrBlocks: boolean
  /** Whether it is one of another rule's `Tallies`, which decisions do not show. */
  readonly isTally: boolean
  /** Rules with the same id share a key's usage. Redis and PostgreSQL store it, so it can never change. */
  readonly usageId: string
}

const ALGORITHMS: Record<AlgorithmName, { algorithm: Algorithm; id: string; options: string[] }> = {
  'token-bucket': { algorithm: tokenBucket, id: 'tb', options: ['window', 'burst', 'maxWait', 'warmUp'] },
  'leaky-bucket': { algorithm: leakyBucket, id: 'lb', options: ['window', 'burst', 'maxWait', 'warmUp'] },
  'fixed-window': { algorithm: fixedWindow, id: 'fw', options: ['window', 'align', 'timeZone', 'anchor'] },
  'sliding-window': { algorithm: slidingWindow, id: 'sw', options: ['window'] },
  'sliding-window-counter': { algorithm: slidingWindowCounter, id: 'sc', options: ['window'] },
  concurrency: { algorithm: concurrency, id: 'cc', options: ['lease'] },
}
export const ALGORITHM_NAMES: readonly AlgorithmName[] = Object.keys(ALGORITHMS) as AlgorithmName[]
const PARTICULAR_OPTIONS = [...new Set(Object.values(ALGORITHMS).flatMap(({ options }) => options))]

export const POLICY_OPTIONS: readonly string[] = [
  'algorithm',
  'limit',
  ...PARTICULAR_OPTIONS,
  'blockFor',
  'forgetAfter',
  'name',
]

/** The rule under which stores keep a key's block. */
export const BLOCK_RULE: Rule = {
  ...compilePolicy({ algorithm: 'fixed-window', limit: 1 }, ''),
  algorithm: block,
  window: 0,
  usageId: 'block',
}

export function algorithmNamed(name: AlgorithmName): Algorithm {
  return ALGORITHMS[name].algorithm
}

export function takesOption(algorithmName: AlgorithmName, option: keyof Policy): boolean {
  return ALGORITHMS[algorithmName].options.includes(option)
}

/** `path` says where the policy stands in the options, for errors. */
export function compilePolicy(policy: Policy, path: string, defaultName?: string): Rule {
  const at = (option: string): string => within(path, option)
  const { algorithm: spelling = 'token-bucket' } = policy
  const algorithmName = oneOf(at('algorithm'), spelling, ALGORITHM_NAMES)
  const { algorithm, id, options } = ALGORITHMS[algorithmName]
  const foreign = PARTICULAR_OPTIONS.filter((option) => !options.includes(option))
  refuse(policy, foreign, `'${algorithmName}' does not take it; remove it or choose another algorithm`, path)

  const terms = compileTerms(policy, algorithmName, at)
  const warmUp = policy.warmUp === undefined ? 0 : quietDuration(at('warmUp'), policy.warmUp)
  const { name = defaultName ?? describeTerms(terms) } = policy
  const blockTerms = compileBlockFor(policy, at)
  return {
    name: printableName(at('name'), name),
    algorithmName,
    algorithm,
    usageId: id + describeWindow(terms),
    isTally: false,
    ...blockTerms,
    delaysOrBlocks: terms.maxWait > 0 || blockTerms.blockFor > 0,
    burst: policy.burst ?? 0,
    warmUp: terms.limit > 0 ? warmUp : 0,
    ownWarmUp: warmUp,
    ...terms,
  }
}

function compileTerms(policy: Policy, algorithmName: AlgorithmName, at: (option: string) => string): Terms {
  const { limit = 60, window = 60_000, burst = limit, lease = 30_000 } = policy
  const { algorithm, options } = ALGORITHMS[algorithmName]
  const { takesSlots, spacesCalls } = algorithm
  const calendar = calendarOf(policy, options.includes('align'), at)
  const { align = calendar !== undefined } = policy
  const { maxWait = spacesCalls ? 30_000 : 0 } = policy
  if (typeof limit === 'function')
    throw invalidOption(at('limit'), limit, 'give a whole number, and vary it with "plan"')
  if (limit === Number.POSITIVE_INFINITY)
    throw invalidOption(at('limit'), limit, 'give a whole number, or the empty list [] as the plan for no limit')
  wholeNumber(at('limit'), limit, 0)
  wholeNumber(at('burst'), burst, Math.min(limit, 1))
  return {
    limit: limit + 0,
    window: calendar ? nominalWindow(calendar) : takesSlots ? 0 : quietDuration(at('window'), window),
    capacity: limit === 0 ? 0 : burst,
    maxWait: quietDuration(at('maxWait'), maxWait, 0),
    align: flag(at('align'), align),
    calendar,
    lease: takesSlots ? quietDuration(at('lease'), lease) : 0,
  }
}

export function describeTerms({ limit, window, calendar, lease }: Terms): string {
  return lease > 0 ? `${limit}-concurrent` : `${limit}-per-${calendar?.period ?? durationText(window)}`
}

function describeWindow({ window, align, calendar, lease }: Terms): string {
  if (lease > 0) return ''
  return calendar?.period ?? `${window}${align ? 'a' : ''}`
}
