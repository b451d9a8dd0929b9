import { pacedFetch } from '@spillway/client'
import { memoryStore } from '@spillway/core'
import { vi } from 'vitest'
import { possibleCalls, Vendor } from '../../bench/src/client/vendor.ts'
import { seededFractions } from '../random.mjs'

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** Runs workers that always have calls waiting against a vendor, under fake timers. Calls cost 50 to 250 tokens. */
export async function simulate(
  settings,
  { seed = 1, seconds = 30, workers = 1, callers = 50, latencyMs = 30, tenantOf = () => '', options = {} } = {},
) {
  const random = seededFractions(seed)
  vi.useFakeTimers({
    now: Date.UTC(2026, 0, 1) + Math.floor(random() * 60_000),
    toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'],
  })
  try {
    const start = Date.now()
    const vendor = new Vendor(settings)
    const stop = new AbortController()
    const served = {}
    async function fetch(_url, { headers }) {
      await sleep(1 + random() * 10)
      const answer = vendor.answer(Number(headers.get('x-cost')))
      const tenant = headers.get('x-tenant')
      if (answer.status === 200) served[tenant] = (served[tenant] ?? 0) + 1
      await sleep(latencyMs * (0.5 + random()))
      return new Response(null, answer)
    }
    const shared = workers > 1 && { name: 'vendor', store: memoryStore() }
    const statuses = []
    const running = Array.from({ length: workers }, () =>
      pacedFetch({ fetch, signal: stop.signal, ...shared, ...options }),
    ).flatMap((paced) =>
      Array.from({ length: callers }, async (_, caller) => {
        while (!stop.signal.aborted) {
          const headers = { 'x-cost': `${50 + Math.floor(random() * 201)}`, 'x-tenant': tenantOf(caller) }
          const status = await paced('http://127.0.0.1/', { headers }).then(
            ({ status }) => status,
            ({ code }) => code,
          )
          if (!stop.signal.aborted) statuses.push(status)
          if (status !== 200) await sleep(100)
        }
      }),
    )
    await vi.advanceTimersByTimeAsync(seconds * 1000)
    const calls = [...vendor.calls]
    stop.abort()
    await vi.advanceTimersByTimeAsync(10 * latencyMs + 200)
    await Promise.all(running)
    const count = (...wanted) => calls.filter(({ status }) => wanted.includes(status)).length
    return {
      calls,
      served,
      through: count(200) / possibleCalls(settings, 150, start, seconds * 1000),
      refused: count(429, 403) / calls.length,
      lost: statuses.filter((status) => status !== 200).length,
    }
  } finally {
    vi.useRealTimers()
  }
}
