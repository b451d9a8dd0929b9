const SWAP = `if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[2], 'PXAT', ARGV[3]) return 1`

/** On an ioredis client, as plain text. */
export const redisBackend = (client) => ({
  read: (key) => client.get(key),
  swap: async (key, expected, next, expiresAt) =>
    (await client.eval(SWAP, 1, key, expected ?? '', next, expiresAt)) === 1,
})

/** On a map. `travel` is awaited on the way there and on the way back. `calls` lists what was called. */
export function mapBackend(rows = new Map(), travel = () => {}) {
  const calls = []
  async function trip(name, work) {
    calls.push(name)
    await travel()
    const answer = work()
    await travel()
    return answer
  }
  const functions = {
    read: (key) => trip('read', () => rows.get(key)?.text),
    swap: (key, expected, text, expiresAt) =>
      trip('swap', () => rows.get(key)?.text === expected && !!rows.set(key, { text, expiresAt })),
  }
  return { functions, rows, calls }
}
