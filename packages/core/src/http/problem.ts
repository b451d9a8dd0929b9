import type { Decision } from '../limiter/decision.js'

export const PROBLEM_CONTENT_TYPE = 'application/problem+json'

/** How to answer a request that may not go on. */
export interface Problem {
  readonly status: number
  /** The details of RFC 9457, as JSON. */
  readonly body: string
}

/** The names of the policies that denied the call. */
export function violatedIn(decision: Decision): string[] {
  // A blocked key whose plan is unlimited has no policy to name but the limiter.
  const denying = decision.policies.filter((policy) => !policy.allowed).map((policy) => policy.name)
  return denying.length > 0 ? denying : [decision.policy]
}

/** `error` is a further member, for clients that look for one. */
export function quotaExceeded(decision: Decision, violated: readonly string[], error?: object): Problem {
  const problem = {
    type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
    title: 'Too Many Requests',
    status: 429,
    'violated-policies': violated,
    blocked: decision.blockedMs > 0 || undefined,
    error,
  }
  return { status: problem.status, body: JSON.stringify(problem) }
}

/** For `onStoreError: 'deny'` and for a shutdown. The client broke no limit, and learns nothing about the cause. */
export function unavailable(error?: object): Problem {
  const problem = {
    type: 'https://iana.org/assignments/http-problem-types#temporary-reduced-capacity',
    title: 'Service Unavailable',
    status: 503,
    error,
  }
  return { status: problem.status, body: JSON.stringify(problem) }
}

export const UNAVAILABLE: Problem = unavailable()
