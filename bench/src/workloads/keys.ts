import { randomFrom } from '../random.js'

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

/** Draws from `count` addresses, the nth of which is 1/n times as popular as the first. Every contender gets the same draws. */
export function zipfAddresses(count: number): () => string {
  let total = 0
  const upTo = Float64Array.from({ length: count }, (_, rank) => {
    total += 1 / (rank + 1)
    return total
  })
  const random = randomFrom(1)
  return () => {
    const drawn = random() * total
    let low = 0
    for (let high = count - 1; low < high; ) {
      const middle = (low + high) >> 1
      if (upTo[middle] < drawn) low = middle + 1
      else high = middle
    }
    return `10.${low >> 16}.${(low >> 8) & 255}.${low & 255}`
  }
}
