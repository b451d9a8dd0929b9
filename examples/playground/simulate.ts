import { type AlgorithmName, createLimiter, memoryStore, type Policy } from '@spillway/core'
import { type Settings, WINDOW_MS } from './settings.js'
import { arrivals } from './traffic.js'

export type TimedAlgorithm = Exclude<AlgorithmName, 'concurrency'>

const ALGORITHMS: TimedAlgorithm[] = [
  'fixed-window',
  'sliding-window',
  'sliding-window-counter',
  'token-bucket',
  'leaky-bucket',
]

export const OUTCOMES = ['admitted', 'delayed', 'denied'] as const
export type Outcome = (typeof OUTCOMES)[number]

export interface Run {
  /** Exactly what the limiter was given. */
  policy: Policy & { algorithm: TimedAlgorithm }
  /** When each request went on, after any delay, or was denied. */
  times: Record<Outcome, number[]>
  /** The most requests that went on within any span of one window. */
  peak: number
}

export interface Simulation {
  windowMs: number
  arrivals: number[]
  runs: Run[]
}

/** Sends the same traffic through a real limiter of each algorithm, on a clock that jumps from request to request. */
export function simulate({ limit, window, burst, shape }: Settings): Simulation {
  const windowMs = WINDOW_MS[window]
  const traffic = arrivals(shape, limit, windowMs)
  const runs = ALGORITHMS.map((algorithm) => {
    const policy = { algorithm, limit, window, ...(algorithm.endsWith('-bucket') && { burst }) }
    const times = decide(policy, traffic)
    return { policy, times, peak: mostWithin(windowMs, [...times.admitted, ...times.delayed]) }
  })
  return { windowMs, arrivals: traffic, runs }
}

function decide(policy: Policy, traffic: number[]): Run['times'] {
  let now = 0
  const limiter = createLimiter({ ...policy, name: 'playground', store: memoryStore({ clock: () => now }) })
  const times: Run['times'] = { admitted: [], delayed: [], denied: [] }
  for (const arrival of traffic) {
    now = arrival
    const { allowed, delayMs } = limiter.consumeSync('client')
    if (!allowed) times.denied.push(now)
    else if (delayMs > 0) times.delayed.push(now + delayMs)
    else times.admitted.push(now)
  }
  return times
}

function mostWithin(spanMs: number, times: number[]): number {
  const counts = times.map((start) => times.filter((time) => time >= start && time < start + spanMs).length)
  return Math.max(0, ...counts)
}
