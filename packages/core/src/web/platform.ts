import { sha256 } from '@noble/hashes/sha2'
import type { Platform } from '../platform.js'

const LONGEST_SHOWN = 80

/** For Workers and other runtimes that have only Web APIs. */
export const platform: Platform = {
  AsyncScope: class {
    runInAsyncScope<Result>(work: (...args: never) => Result, self?: unknown, ...args: unknown[]): Result {
      return Reflect.apply(work, self, args)
    }
  },
  endsWithRequest: true,
  unref() {},
  nextTurn: (callback) => setTimeout(callback),
  nextRealTurn: (callback) => setTimeout(callback),
  now: () => performance.now(),
  // Nothing tells of the event loop here, so it counts as always at rest.
  idleMs: () => performance.now(),
  isWorker: () => false,
  warn: (code, message) => console.warn(`[${code}] SpillwayWarning: ${message}`),
  show,
  isError: (value) => value instanceof Error,
  isProxy(value) {
    try {
      structuredClone(value)
      return false
    } catch {
      return true
    }
  },
  sha256(text, encoding) {
    const digest = sha256(encoding === 'utf8' ? new TextEncoder().encode(text) : utf16le(text))
    return btoa(String.fromCharCode(...digest))
      .replaceAll('+', '-')
      .replaceAll('/', '_')
      .replace('=', '')
  },
  randomUUID: () => crypto.randomUUID(),
  fillRandom: (words) => crypto.getRandomValues(words),
}

function show(value: unknown): string {
  if (typeof value === 'string') {
    return `'${JSON.stringify(value.slice(0, LONGEST_SHOWN)).slice(1, -1)}'${value.length > LONGEST_SHOWN ? '...' : ''}`
  }
  if (typeof value === 'bigint') return `${value}n`
  return Object(value) === value ? `[${(value as object).constructor?.name ?? 'Object'}]` : String(value)
}

function utf16le(text: string): Uint8Array {
  const bytes = new DataView(new ArrayBuffer(text.length * 2))
  for (let index = 0; index < text.length; index++) bytes.setUint16(index * 2, text.charCodeAt(index), true)
  return new Uint8Array(bytes.buffer)
}
