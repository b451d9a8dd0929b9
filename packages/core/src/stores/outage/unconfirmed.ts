interface Change {
  readonly serial: number
  readonly apply: () => void
}

/**
 * Settlements and releases on their way to the store, which the fallback has yet to follow. If it followed one at once, the
 * answer to a call that was sent just before would undo that.
 */
export class Unconfirmed {
  /** Of the latest change. The store has seen the changes up to it by the time it runs a call that is sent now. */
  serial = 0
  readonly #byKey = new Map<string, Change[]>()

  /** Applies the change once `sent` has ended, unless that is asked for sooner. */
  add(key: string, sent: Promise<void>, apply: () => void): void {
    const serial = ++this.serial
    const changes = this.#byKey.get(key)
    if (changes) changes.push({ serial, apply })
    else this.#byKey.set(key, [{ serial, apply }])
    void sent.then(() => this.apply(key, serial))
  }

  apply(key: string, upToSerial: number = this.serial): void {
    const changes = this.#byKey.size > 0 ? this.#byKey.get(key) : undefined
    if (changes === undefined) return
    while (changes.length > 0 && changes[0].serial <= upToSerial) changes.shift()?.apply()
    if (changes.length === 0) this.#byKey.delete(key)
  }
}
