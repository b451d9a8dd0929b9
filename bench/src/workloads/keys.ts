const HOSTS: readonly string[] = Array.from({ length: 256 }, (_, host) => String(host))
/** A prime above any count of keys, so that stepping by it visits all of them in a scattered order. */
const STRIDE = 7_368_787

/** Goes round `count` addresses. Each call builds a new string, as each request does, so no hash is cached on it. */
export function addresses(count: number, prefix = ''): () => string {
  const networks = Array.from({ length: Math.ceil(count / 256) }, (_, index) =>
    [`${prefix}10`, index >> 8, index & 255, ''].join('.'),
  )
  const stride = STRIDE % count
  let position = 0
  return () => {
    position += stride
    if (position >= count) position -= count
    return networks[position >> 8] + HOSTS[position & 255]
  }
}
