/**
 * Tells a cluster's silent node from one stuck call. While a hash slot moves, ioredis retries its calls unseen, for longer
 * than a timeout. A node answers in order, so if it has answered a later call, the trouble is that hash slot's alone.
 */
export class Pulse {
  readonly #timeout: number
  readonly #probe: (stem: string) => void
  #latestStem = ''
  /** When the latest of the answered calls was sent. */
  #answeredSentAt = Number.NEGATIVE_INFINITY
  #busySince: number | undefined

  /** `probe` sends a call with one key, which Redis answers even while its hash slot moves. */
  constructor(timeout: number, probe: (stem: string) => void) {
    this.#timeout = timeout
    this.#probe = probe
  }

  /** Whether the node has answered a call that was sent after any that is now overdue. */
  get isBeating(): boolean {
    return this.#answeredSentAt > performance.now() - this.#timeout
  }

  noteSent(stem: string): void {
    this.#latestStem = stem
  }

  noteAnswered(sentAt: number): void {
    this.#answeredSentAt = Math.max(this.#answeredSentAt, sentAt)
  }

  /** Sees to it that there is a later call, before a waiting one is overdue. */
  tick(idle: boolean): void {
    const now = performance.now()
    this.#busySince = idle ? undefined : (this.#busySince ?? now)
    if (now - Math.max(this.#busySince ?? now, this.#answeredSentAt) > this.#timeout / 3) this.#probe(this.#latestStem)
  }
}
