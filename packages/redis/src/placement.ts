import { randomUUID } from 'node:crypto'
import type { ScriptRunner } from './client.js'
import { MIXED_HASH_SLOTS } from './refusals.js'
import { SURVEY_SCRIPT } from './script.generated.js'

/** A server that has a hundredth of a proxy's keys gets none of these in 1 survey of 23,000. */
const SAMPLE_KEYS = 1000
/** How long a survey's keys live, how long it holds back the next, and the pause after one that proved nothing. */
const SURVEY_MS = 5000

type Finding = 'one server' | 'sharded' | undefined

/**
 * Whether one server has all the keys, so that calls for different keys may share a script call.
 *
 * A proxy cannot be asked: twemproxy hangs up on a command that it does not know. But every proxy sends a script to the
 * server of its first key, and splits a DEL among the servers that own its keys. So a survey sets random keys in a
 * script, and deletes them with DEL. If that finds them all, one server has them all.
 */
export class Placement {
  isOneServer: boolean
  /** Once true, it stays so. */
  isSharded: boolean
  readonly #runner: ScriptRunner
  readonly #isGiven: boolean
  readonly #onProgress: () => void
  /** The keys of the survey that is under way. */
  #sample: string[] | undefined
  #nextSurveyAt = 0

  /** `onProgress` is called whenever a survey has taken a step or has ended. */
  constructor(runner: ScriptRunner, sharded: boolean | undefined, onProgress: () => void) {
    this.isOneServer = sharded === false
    this.isSharded = sharded === true
    this.#runner = runner
    this.#isGiven = sharded !== undefined
    this.#onProgress = onProgress
  }

  get isSurveying(): boolean {
    return this.#sample !== undefined
  }

  /** Starts a survey among keys like `stem`, if one is due. Returns whether one is under way. */
  survey(stem: string): boolean {
    if (this.isSharded) return false
    if (performance.now() >= this.#nextSurveyAt) this.#take(sampleBeside(stem))
    return this.isSurveying
  }

  /** Ends the pause after a survey that an outage spoilt. */
  allowSurvey(): void {
    if (!this.isSurveying) this.#nextSurveyAt = 0
  }

  /** The client has lost its connection, and the next may lead elsewhere, as to a proxy that now has more servers. */
  doubt(): void {
    if (this.#isGiven || !this.isOneServer) return
    this.isOneServer = false
    this.#nextSurveyAt = 0
  }

  /** Takes in a CROSSSLOT. Returns false if the user has ruled sharding out. */
  noteSharded(): boolean {
    if (!this.#isGiven) this.#conclude('sharded')
    return this.isSharded
  }

  #conclude(finding: Finding): void {
    this.isSharded ||= finding === 'sharded'
    this.isOneServer = finding === 'one server' && !this.isSharded
  }

  async #take(sample: string[]): Promise<void> {
    this.#sample = sample
    this.#nextSurveyAt = performance.now() + SURVEY_MS
    const finding = await this.#find(sample).catch((error) =>
      MIXED_HASH_SLOTS.test(error?.message) ? ('sharded' as const) : undefined,
    )
    if (this.#sample !== sample) return
    this.#sample = undefined
    this.#conclude(finding)
    this.#onProgress()
  }

  async #find(sample: string[]): Promise<Finding> {
    await this.#runner.evaluate(SURVEY_SCRIPT, sample, String(SURVEY_MS))
    this.#onProgress()
    if (Number(await this.#runner.delete(sample)) === sample.length) return 'one server'
    this.#onProgress()
    // Keys that expired or were evicted prove nothing. Those that DEL looked for on another server are still there.
    return Number(await this.#runner.evaluate(SURVEY_SCRIPT, sample, '')) > 0 ? 'sharded' : undefined
  }
}

/** They start as the stem does, up to its limiter's name, since an ACL may allow no others. Each has its own hash tag. */
function sampleBeside(stem: string): string[] {
  const opening = stem.slice(0, stem.indexOf(':', stem.indexOf('{')) + 1)
  return Array.from({ length: SAMPLE_KEYS }, () => `${opening}${randomUUID()}}:survey`)
}
