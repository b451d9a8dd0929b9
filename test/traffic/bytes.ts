import { createCipheriv, createHash } from 'node:crypto'

/** The same bytes on every run. They do not compress, and no stretch of them repeats. */
export const bytes = (length: number) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length))

/** Quick to compare, and short in a failure's message. */
export const digest = (data) => `${data.length} bytes, ${createHash('sha256').update(data).digest('hex')}`

export function* chunksOf(data: Buffer, size: number) {
  for (let start = 0; start < data.length; start += size) yield data.subarray(start, start + size)
}

/** A quota that a test's bytes neither exhaust nor outlive, so what it has lost is what was charged. */
export const meter = { algorithm: 'fixed-window', limit: 1_000_000_000, window: '1d' }

export async function charged(limiter, key = 'key', options = {}) {
  const { limit, remaining } = await limiter.peek(key, options)
  return limit - remaining
}
