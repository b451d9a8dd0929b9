import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished } from 'vitest'

/** Calls the limiter for every key at once, again and again, until `stop` or the end of the test. */
export function startTraffic(limiter, keys: string[]) {
  const seen = { shared: 0, degraded: 0, slowestMs: 0, errors: [] }
  let running = true

  async function call(key: string) {
    const start = performance.now()
    try {
      seen[(await limiter.consume(key)).degraded ? 'degraded' : 'shared']++
    } catch (error) {
      seen.errors.push(error)
    }
    seen.slowestMs = Math.max(seen.slowestMs, performance.now() - start)
  }

  const callers = keys.map(async (key) => {
    while (running) await call(key).then(() => sleep(10))
  })
  async function stop() {
    running = false
    await Promise.all(callers)
  }
  onTestFinished(stop)
  return { seen, stop }
}
