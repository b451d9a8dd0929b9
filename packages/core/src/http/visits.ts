import type { Decision } from '../limiter/decision.js'

/** A middleware's charge of one key for one request. Routers can lead a request through a middleware more than once. */
export interface Visit {
  readonly middleware: object
  readonly key: string
  readonly decision: Decision | undefined
  readonly previous: Visit | undefined
}

const lastVisit: unique symbol = Symbol('spillway.visits')

/** A response's `Framework.notes`. */
interface Notes {
  [lastVisit]?: Visit
}

export function findVisit(notes: Notes, middleware: object, key: string): Visit | undefined {
  let visit = notes[lastVisit]
  while (visit && (visit.middleware !== middleware || visit.key !== key)) visit = visit.previous
  return visit
}

export function noteVisit(notes: Notes, middleware: object, key: string, decision?: Decision): void {
  notes[lastVisit] = { middleware, key, decision, previous: notes[lastVisit] }
}
