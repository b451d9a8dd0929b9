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

/** As in the library, a request is admitted whether it is immediate or delayed. */
export const OUTCOMES = ['immediate', 'delayed', 'denied'] as const
export type Outcome = (typeof OUTCOMES)[number]

export interface Run {
  /** Exactly what the limiter was given. */
  policy: Policy & { algorithm: TimedAlgorithm }
  /** When each request went on, after any delay, or was denied. */
  times: Record<Outcome, number[]>
  /** When each fixed window opened and closed, in order. Other algorithms have none. */
  edges: number[]
  /** The most requests that went on within any span of one window. */
  peak: number
}

export interface Simulation {
  limit: number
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
    const { times, resets } = decide(policy, traffic)
    const edges = algorithm === 'fixed-window' ? [...new Set(resets.flatMap((end) => [end - windowMs, end]))] : []
    return { policy, times, edges, peak: mostWithin(windowMs, [...times.immediate, ...times.delayed]) }
  })
  return { limit, windowMs, arrivals: traffic, runs }
}

function decide(policy: Policy, traffic: number[]): { times: Run['times']; resets: number[] } {
  let now = 0
  const limiter = createLimiter({ ...policy, name: 'playground', store: memoryStore({ clock: () => now }) })
  const times: Run['times'] = { immediate: [], delayed: [], denied: [] }
  const resets: number[] = []
  for (const arrival of traffic) {
    now = arrival
    const { allowed, delayMs, resetMs } = limiter.consumeSync('client')
    resets.push(now + resetMs)
    if (!allowed) times.denied.push(now)
    else if (delayMs > 0) times.delayed.push(now + delayMs)
    else times.immediate.push(now)
  }
  return { times, resets }
}

function mostWithin(spanMs: number, times: number[]): number {
  const sorted = times.toSorted((one, other) => one - other)
  let most = 0
  let first = 0
  for (const [last, time] of sorted.entries()) {
    while (sorted[first] <= time - spanMs) first++
    most = Math.max(most, last - first + 1)
  }
  return most
}
