import type { StoreBackend } from '@spillway/core'
import type { Redis } from '@upstash/redis'

// Upstash's REST API has no WATCH, so a script compares and writes. No row is empty, so '' stands for a missing one.
const SWAP = `
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'PXAT', ARGV[3])
return 1`

/** `customStore(upstashBackend(Redis.fromEnv()))`. Use a database without read regions, which may be behind. */
export function upstashBackend(redis: Redis, prefix = 'spillway:'): StoreBackend {
  return {
    read: (key) => redis.get<string>(prefix + key),

    async swap(key, expected, next, expiresAt) {
      return (await redis.eval(SWAP, [prefix + key], [expected ?? '', next, String(expiresAt)])) === 1
    },
  }
}
