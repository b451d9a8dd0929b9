import type { Rule, StoreResult } from '@spillway/core/internal'
import { type Records, Usage, WarmUp, warmUpRule } from '@spillway/core/internal/shared-store'
import type { Call } from './calls.js'
import { steadyMsOf } from './denials.js'

/** A call's answer. Any number in it may have come as text. */
export type Reply = readonly unknown[]

export interface RedisResult extends StoreResult {
  /** For each key of a denied call, how long its answer stays the same but for its countdowns. Otherwise 0. */
  steadyMs: number
}

/** Stands in place of an answer, before the text of the call's error. */
const FAILED = -1
const NUMBERS_FOR_RULE = 3

/** Splits what lua/main.lua returned into each call's reply, or the text of its error. Redis's time comes before them. */
export function splitReplies(list: readonly unknown[], calls: readonly Call[]): (Reply | string)[] {
  let at = 1
  return calls.map((call) => {
    const failed = !Array.isArray(list[at]) && Number(list[at]) === FAILED
    const start = at
    at += failed ? 2 : lengthOf(call)
    return failed ? String(list[start + 1]) : list.slice(start, at)
  })
}

function lengthOf({ operation, rules, others }: Call): number {
  if (operation !== 'consume' && operation !== 'peek') return 1
  let length = 1 + rules.length * NUMBERS_FOR_RULE
  if (others) for (const other of others) length += lengthOf(other)
  return length
}

/**
 * Each account's result, from the usages that a `consume` or a `peek` found. It takes the script's steps again with the
 * core's algorithms, so the script needs no code for the waits or for what remains.
 */
export function toResults(reply: Reply, accounts: readonly Call[]): RedisResult[] {
  const answers: Answer[] = []
  let allowed = true
  let at = 0
  for (const account of accounts) {
    const answer = new Answer(reply, at, account)
    answers.push(answer)
    allowed &&= answer.allowed
    at += 1 + account.rules.length * NUMBERS_FOR_RULE
  }
  for (const answer of answers) answer.finish(allowed)
  return answers
}

class Answer implements RedisResult {
  readonly ruleResults: Usage[]
  readonly blockedMs: number
  readonly degraded = false
  allowed: boolean
  steadyMs = 0
  readonly #call: Call
  #warmUps: WarmUp[] | undefined
  #carriedOver = false

  constructor(reply: Reply, start: number, call: Call) {
    const { rules, cost } = call
    this.#call = call
    this.blockedMs = Number(reply[start + rules.length * NUMBERS_FOR_RULE])
    this.allowed = this.blockedMs === 0
    this.ruleResults = new Array<Usage>(rules.length)
    for (let index = 0; index < rules.length; index++) {
      const usage = new Usage()
      const at = start + index * NUMBERS_FOR_RULE
      usage.rule = rules[index]
      const first = reply[at]
      if (Array.isArray(first)) this.#readInFull(first.map(Number), usage, index)
      else {
        usage.generation = Number(first)
        usage.time = Number(reply[at + 1])
        usage.used = Number(reply[at + 2])
      }
      usage.ask(cost)
      this.#warmUps?.[index]?.ask(usage, cost, call.operation === 'consume')
      if (usage.waitMs > 0) this.allowed = false
      this.ruleResults[index] = usage
    }
  }

  /** `allowed` says whether every account admits the call. */
  finish(allowed: boolean): void {
    const { operation, cost } = this.#call
    const charged = allowed && operation === 'consume' ? cost : 0
    for (let index = 0; index < this.ruleResults.length; index++) {
      const usage = this.ruleResults[index]
      if (charged > 0) usage.rule.algorithm.charge(usage, usage.rule, charged, '')
      usage.measure()
      this.#warmUps?.[index]?.finish(usage, charged)
    }
    if (!allowed && !this.#carriedOver) this.steadyMs = steadyMsOf(this.ruleResults, this.blockedMs)
  }

  /** As lua/modules/answers.lua writes it. */
  #readInFull([generation, time, used, carriedOver, warmUpSize, ...rest]: number[], usage: Usage, index: number): void {
    const { rule } = usage
    usage.generation = generation
    usage.time = time
    usage.used = used
    usage.detail = detailOf(rule, used, rest.slice(warmUpSize))
    this.#carriedOver ||= carriedOver === 1
    if (warmUpSize === 0) return
    this.#warmUps ??= []
    this.#warmUps[index] = new WarmUp(warmUpRecord(rule, rest.slice(0, warmUpSize)), rule, 0)
  }
}

/** Slots come with no numbers. A log comes as a few times, each with the cost that is left after it. */
function detailOf({ algorithm }: Rule, used: number, numbers: readonly number[]): unknown {
  if (algorithm.fromJSON === undefined) return numbers.length > 1 ? numbers : numbers[0]
  const entries: number[] = []
  for (let index = 0; index < numbers.length; index += 2) {
    entries.push(numbers[index] - (numbers[index - 2] ?? 0), (numbers[index - 1] ?? used) - numbers[index + 1])
  }
  return algorithm.fromJSON(entries)
}

/** Records that hold one warm-up, aged to the time 0 already. */
function warmUpRecord(rule: Rule, [time, used, ...detail]: readonly number[]): Records {
  return {
    has: () => true,
    load: (level) => Boolean(Object.assign(level, { rule: warmUpRule(rule), time, used, detail })),
    save() {},
    remove() {},
  }
}
