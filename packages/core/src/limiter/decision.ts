/** Where a key stands under one policy. */
export interface PolicyUsage {
  readonly name: string
  /** Whether this policy, on its own, admits the call. */
  readonly allowed: boolean
  /** The capacity: `burst` for a bucket. */
  readonly limit: number
  /** The whole units charged, rounded up. It may exceed `limit`, and a block does not change it. */
  readonly used: number
  /** The whole units left, never negative. */
  readonly remaining: number
  /** The time until the key is as good as new. */
  readonly resetMs: number
  /** For a calendar period: when it ends, in milliseconds since 1970, even if nothing was used. */
  readonly renewsAt?: number
}

/**
 * Where a key stands. `policy`, `limit`, `remaining` and `resetMs` are those of the tightest policy: on a denial
 * the one with the longest wait, else the one with the least remaining.
 */
export interface Standing {
  readonly allowed: boolean
  /** 0 if allowed; else the least wait after which the same call is admitted, or `Infinity` if it never can be. */
  readonly retryAfterMs: number
  /** How long an admitted call must wait before it goes on. */
  readonly delayMs: number
  /** What is left of the key's block, else 0. */
  readonly blockedMs: number
  readonly policy: string
  readonly limit: number
  readonly remaining: number
  readonly resetMs: number
  /** Each policy, in the order given. */
  readonly policies: readonly PolicyUsage[]
  /** Whether it was decided without the store, by `onStoreError`. */
  readonly degraded: boolean
  /** Whether it would have been denied but for `dryRun`. */
  readonly wouldDeny: boolean
}

/** What `{ ...decision }` does not copy. TypeScript knows that only of a class's getters, so it is declared as a class. */
declare abstract class NotCopied {
  /** Replaces the charge with the true cost, once. On a denial it does nothing. It never rejects because of the store. */
  get settle(): (cost: number) => Promise<void>
  /** Gives back what a `concurrency` policy holds. A second call does nothing. It never rejects. */
  get release(): () => Promise<void>
  /** Under `limits` or `consumeAll`, each part's own decision. Otherwise it is empty. */
  get parts(): Readonly<Record<string, Decision>>
}

/** The answer to a call. A copy made by spreading is only a `Standing`. */
export interface Decision extends Standing, NotCopied {}
