import type { Decision } from '../limiter/decision.js'
import type { Observer } from '../limiter/observers.js'
import { nearPolicies } from './nearness.js'

export type Labels = Record<string, string>

/** What is measured, in any metrics library. */
export interface Instruments {
  decision(labels: Labels, count: number): void
  nearLimit(labels: Labels, count: number): void
  degraded(labels: Labels, count: number): void
  delay(labels: Labels, seconds: number): void
  store(limiter: string, up: 0 | 1): void
  shed(labels: Labels, count: number): void
  wait(labels: Labels, seconds: number): void
  /** 0 while there is no limit: not every back end can store infinity, and some repeat a series that is left out. */
  concurrency(limiter: string, limit: number): void
  limitedRoute(limiter: string, route: string, count: number): void
  call(labels: Labels, count: number): void
  callWait(labels: Labels, seconds: number): void
}

export const DESCRIPTIONS: Record<keyof Instruments, string> = {
  decision: 'Rate limit decisions, by outcome',
  nearLimit: 'Admitted calls that left a key near its limit',
  degraded: 'Decisions made without the store',
  delay: 'How long delayed calls were told to wait',
  store: "Whether the limiter's store is up (1) or down (0)",
  shed: 'Requests and calls that a shedder turned away, by outcome',
  wait: 'How long work waited before a shedder admitted it',
  concurrency: 'How many a shedder lets be at work; 0 while there is no limit',
  limitedRoute: 'Whether a shedder limits the route (1) or not (0)',
  call: 'Tries at calls of pacedFetch, by outcome',
  callWait: 'How long those tries waited for their turn',
}

export const DELAY_BUCKETS_SECONDS: readonly number[] = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60]

export const WAIT_BUCKETS_SECONDS: readonly number[] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5]

const SHED_OUTCOMES = { overload: 'shed', shutdown: 'shutdown', 'circuit-open': 'circuit_open' }
const OUTCOMES = ['allowed', 'denied', 'would_deny']

/** Clients choose the paths, so later routes share one label, whose value is how many of them are limited. */
const MAX_ROUTE_LABELS = 100
const MORE_ROUTES = 'more'

/** Every label but `route` comes from the limiter's options, so no client can add a series. */
export function metricsObserver(instruments: Instruments, nearAt: number): Observer {
  const known = new Set<string>()
  function setStore(limiter: string, up: 0 | 1): void {
    known.add(limiter)
    instruments.store(limiter, up)
  }

  /** The plans whose counters exist, by limiter. */
  const started = new Map<string, Set<string>>()
  /** A counter that starts at 0 lets a query see the first burst. */
  function startCounters(limiter: string, plan: string, policies: readonly string[]): void {
    started.set(limiter, (started.get(limiter) ?? new Set<string>()).add(plan))
    instruments.degraded({ limiter }, 0)
    for (const policy of policies) {
      for (const outcome of OUTCOMES) instruments.decision({ limiter, policy, plan, outcome }, 0)
      instruments.nearLimit({ limiter, policy, plan }, 0)
    }
  }

  /** By limiter and then by label. */
  const limitedRoutes = new Map<string, Map<string, number>>()

  return {
    decision({ limiter, plan, decision }) {
      // A customer's own policies may be named anything, and by default are named after their numbers.
      const labelOf = (policy: string): string => (plan === 'custom' ? plan : policy)
      const policy = labelOf(decision.policy)
      const [near] = nearPolicies(decision, nearAt)
      if (!started.get(limiter)?.has(plan)) {
        const policies = decision.policies.map(({ name }) => labelOf(name))
        startCounters(limiter, plan, policies)
      }
      instruments.decision({ limiter, policy, plan, outcome: outcomeOf(decision) }, 1)
      if (near) instruments.nearLimit({ limiter, policy: labelOf(near.name), plan }, 1)
      if (decision.degraded) instruments.degraded({ limiter }, 1)
      if (decision.delayMs > 0) instruments.delay({ limiter, plan }, decision.delayMs / 1000)
      if (!known.has(limiter)) setStore(limiter, 1)
    },
    storeDown: ({ limiter }) => setStore(limiter, 0),
    storeUp: ({ limiter }) => setStore(limiter, 1),
    callEnded({ limiter, outcome, waitedMs }) {
      instruments.call({ limiter, outcome }, 1)
      instruments.callWait({ limiter }, waitedMs / 1000)
    },
    workShed({ limiter, reason, dryRun }) {
      const outcome = dryRun ? 'would_shed' : SHED_OUTCOMES[reason]
      instruments.shed({ limiter, outcome }, 1)
    },
    workWaited: ({ limiter, waitedMs }) => instruments.wait({ limiter }, waitedMs / 1000),
    routeChanged({ limiter, route, limited }) {
      const counts = limitedRoutes.get(limiter) ?? new Map<string, number>()
      const label = counts.has(route) || counts.size < MAX_ROUTE_LABELS ? route : MORE_ROUTES
      const count = (counts.get(label) ?? 0) + (limited ? 1 : -1)
      limitedRoutes.set(limiter, counts.set(label, count))
      instruments.limitedRoute(limiter, label, count)
    },
    concurrencyChanged({ limiter, concurrency }) {
      instruments.shed({ limiter, outcome: 'shed' }, 0)
      instruments.concurrency(limiter, Number.isFinite(concurrency) ? concurrency : 0)
    },
  }
}

function outcomeOf({ allowed, wouldDeny }: Decision): string {
  if (wouldDeny) return 'would_deny'
  return allowed ? 'allowed' : 'denied'
}
