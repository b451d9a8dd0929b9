import { platform } from '../../platform.js'

/** Four words: two for keys of one-byte characters, and two for the rest. Asked for when the first key is hashed. */
export type Secret = () => Int32Array

/** A secret for each limiter name. Nothing is drawn until one is used, since Workers forbid that while a module loads. */
export function secretsByName(): (limiterName: string) => Secret {
  const root = new KeyHash(() => platform.fillRandom(new Int32Array(4)))
  const wordsOf = (text: string): number[] => {
    root.update(text)
    return [root.high, root.low]
  }
  return (limiterName) => {
    let words: Int32Array | undefined
    return () => (words ??= Int32Array.of(...wordsOf(`0${limiterName}`), ...wordsOf(`1${limiterName}`)))
  }
}

/**
 * The 64-bit HalfSipHash-1-3 of a key, under a secret. The table keeps this in place of the key, which makes a key of
 * any length 8 bytes; the secret keeps anyone from aiming one key at another's usage.
 *
 * The result is left in `high` and `low`, so that hashing allocates nothing.
 */
export class KeyHash {
  high = 0
  low = 0
  readonly #secret: Secret
  #words: Int32Array | undefined

  constructor(secret: Secret) {
    this.#secret = secret
  }

  update(key: string): void {
    this.#words ??= this.#secret()
    const words = this.#words
    if (!this.#hash(key, false, words[0], words[1])) this.#hash(key, true, words[2], words[3])
  }

  /** Takes each character as a byte, or if `wide` as the two of UTF-16LE. Returns false if one did not fit. */
  #hash(text: string, wide: boolean, k0: number, k1: number): boolean {
    const length = wide ? text.length * 2 : text.length
    let v0 = k0
    let v1 = k1 ^ 0xee
    let v2 = k0 ^ 0x6c796765
    let v3 = k1 ^ 0x74656462
    let seen = 0

    for (let start = 0; start <= length; start += 4) {
      let word = length << 24
      if (wide) {
        if (start + 4 <= length) word = text.charCodeAt((start >> 1) + 1) << 16
        if (start < length) word |= text.charCodeAt(start >> 1)
      } else if (start + 4 <= length) {
        const a = text.charCodeAt(start)
        const b = text.charCodeAt(start + 1)
        const c = text.charCodeAt(start + 2)
        const d = text.charCodeAt(start + 3)
        seen |= a | b | c | d
        word = a | (b << 8) | (c << 16) | (d << 24)
      } else {
        for (let index = start; index < length; index++) {
          const code = text.charCodeAt(index)
          seen |= code
          word |= code << ((index & 3) * 8)
        }
      }
      v3 ^= word
      v0 = (v0 + v1) | 0
      v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
      v0 = (v0 << 16) | (v0 >>> 16)
      v2 = (v2 + v3) | 0
      v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
      v0 = (v0 + v3) | 0
      v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
      v2 = (v2 + v1) | 0
      v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
      v2 = (v2 << 16) | (v2 >>> 16)
      v0 ^= word
    }

    // Three rounds for each half of the result. They are written out: a function could not keep the four words in
    // registers, and a loop makes a whole decision about a tenth slower.
    v2 ^= 0xee
    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)

    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)

    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)
    this.low = v1 ^ v3
    v1 ^= 0xdd
    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)

    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)

    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)
    this.high = v1 ^ v3
    return seen < 256
  }
}
