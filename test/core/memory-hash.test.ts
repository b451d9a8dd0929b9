import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { KeyHash } from '../../packages/core/dist/stores/memory/key-hash.js'

// The first of `vectors_hsip64` in https://github.com/veorq/SipHash (CC0), by Jean-Philippe Aumasson: HalfSipHash-2-4
// under the key 00 01 … 07, of the messages 00 01 … of each length from 0. None are published for the 64-bit 1-3, so
// these vouch for the model below, and the model with fewer rounds vouches for the store's hash.
const REFERENCE_VECTORS = `
  218d1f59b9b83cc8 be552412f8387315 064f39ef7c50eb57 ce0f1a45f7060679 d5e78a175be52ea1 cb9d7c3f2f3db580
  ce3e91358aa2bc25 ff202728b07bc684 edfee820bce4858c 5b51cccc13888307 95b0469f06a6f2ee ae26333994ddcd48
  7bc71f9faef5c799 5a2352d75a0c3744 3bb1a870eae8e658 217d0bcb4e81c902 7336aad25f7bf3b5 37adc0641c4c4f6a`
  .trim()
  .split(/\s+/)

const counting = (length) => Buffer.from(Array.from({ length }, (_, index) => index))
const hex = (...words) =>
  words.map((word) => Buffer.from([word, word >> 8, word >> 16, word >> 24]).toString('hex')).join('')

function halfSipHash(compressionRounds, finalRounds, key, message) {
  const [k0, k1] = [key.readInt32LE(0), key.readInt32LE(4)]
  const v = Int32Array.of(k0, k1 ^ 0xee, k0 ^ 0x6c796765, k1 ^ 0x74656462)
  const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits))
  const mix = (sum, other, otherBits, sumBits) => {
    v[sum] += v[other]
    v[other] = rotate(v[other], otherBits) ^ v[sum]
    v[sum] = rotate(v[sum], sumBits)
  }
  const rounds = (count) => {
    for (let round = 0; round < count; round++) {
      mix(0, 1, 5, 16)
      mix(2, 3, 8, 0)
      mix(0, 3, 7, 0)
      mix(2, 1, 13, 16)
    }
    return v[1] ^ v[3]
  }
  const padded = Buffer.concat([message, Buffer.alloc(3 - (message.length % 4)), Buffer.of(message.length)])
  for (let offset = 0; offset < padded.length; offset += 4) {
    v[3] ^= padded.readInt32LE(offset)
    rounds(compressionRounds)
    v[0] ^= padded.readInt32LE(offset)
  }
  v[2] ^= 0xee
  const first = rounds(finalRounds)
  v[1] ^= 0xdd
  return hex(first, rounds(finalRounds))
}

function hashOf(secret, key) {
  const hash = new KeyHash(() => Int32Array.from([0, 4, 8, 12], (offset) => secret.readInt32LE(offset)))
  hash.update(key)
  return hex(hash.low, hash.high)
}

describe('the hash of a key', () => {
  const secret = counting(16)

  test('has a model that gives the reference vectors', () => {
    expect(REFERENCE_VECTORS.map((_, length) => halfSipHash(2, 4, secret, counting(length)))).toEqual(REFERENCE_VECTORS)
  })

  test('is HalfSipHash-1-3 at every length up to 300', () => {
    for (let length = 0; length <= 300; length++) {
      const message = counting(length)
      expect(hashOf(secret, message.toString('latin1'))).toBe(halfSipHash(1, 3, secret, message))
    }
  })

  test.each(['Ā', 'abcĀ', 'abcdĀ', 'ключ-7', '🔑', '\ud800'])(
    "takes %j as UTF-16, under the secret's other half",
    (key) => {
      expect(hashOf(secret, key)).toBe(halfSipHash(1, 3, secret.subarray(8), Buffer.from(key, 'utf16le')))
    },
  )
})

describe("a memory store's secret", () => {
  function hashIn(store, name, key) {
    const update = vi.spyOn(KeyHash.prototype, 'update')
    onTestFinished(() => update.mockRestore())
    createLimiter({ name, store }).consumeSync(key)
    const { low, high } = update.mock.contexts.at(-1)
    return hex(low, high)
  }

  test.each(['key', 'ключ'])('gives %j another hash in each store and under each name', (key) => {
    const store = memoryStore()
    const hash = hashIn(store, 'api', key)
    expect(hashIn(store, 'api', key)).toBe(hash)
    expect(hashIn(store, 'logins', key)).not.toBe(hash)
    expect(hashIn(memoryStore(), 'api', key)).not.toBe(hash)
  })

  test('differs from one process to the next', () => {
    const program = fileURLToPath(new URL('programs/first-hash.mjs', import.meta.url))
    const [first, second] = [1, 2].map(() => execFileSync(process.execPath, [program], { encoding: 'utf8' }))
    expect(first).not.toBe(second)
  })
})
