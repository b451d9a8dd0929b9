import { guarded } from '../awaitable.js'
import { describe, invalidOption } from '../errors.js'
import type { ShedderObserver } from '../shedder-events.js'
import { warnOnce } from '../warnings.js'
import type { Decision } from './decision.js'

export interface StoreEvent {
  /** The limiter's name. */
  readonly limiter: string
}

export interface StoreDownEvent extends StoreEvent {
  readonly error: Error
}

export interface DecisionEvent {
  /** The limiter's name. */
  readonly limiter: string
  readonly key: string
  /** A name in `plans`, `'custom'` for a customer's own policies, else `'base'`. */
  readonly plan: string
  readonly cost: number
  readonly decision: Decision
}

export interface SettledEvent {
  /** The limiter's name. */
  readonly limiter: string
  readonly key: string
  /** A name in `plans`, `'custom'` for a customer's own policies, else `'base'`. */
  readonly plan: string
  /** What the call was charged when it was admitted. */
  readonly estimate: number
  /** Its true cost: 0 for a full refund. */
  readonly cost: number
}

export interface CallEvent {
  /** The name of the `pacedFetch`. */
  readonly limiter: string
  /** `'failed'` is a 5xx or a lost connection. An `'unsent'` call gave up its wait. */
  readonly outcome: 'answered' | 'refused' | 'failed' | 'unsent'
  /** How long this try waited for its turn. */
  readonly waitedMs: number
}

/** Hears what a limiter or a shedder does. It is not waited for, and one that throws or rejects never affects a request. */
export interface Observer extends ShedderObserver {
  decision?(event: DecisionEvent): unknown
  /** A charge has been settled or refunded. */
  settled?(event: SettledEvent): unknown
  /** The limiter has found its store down. */
  storeDown?(event: StoreDownEvent): unknown
  storeUp?(event: StoreEvent): unknown
  /** One try at a call of `pacedFetch` has ended. */
  callEnded?(event: CallEvent): unknown
}

type Kind = keyof Observer
type EventOf<Of extends Kind> = Parameters<NonNullable<Observer[Of]>>[0]

const KINDS: readonly Kind[] = [
  'decision',
  'settled',
  'storeDown',
  'storeUp',
  'callEnded',
  'workShed',
  'workWaited',
  'concurrencyChanged',
  'routeChanged',
]

/** A limiter's observers. */
export class Observers {
  readonly #observers: readonly Observer[]

  /** Undefined if there are no observers, so that they cost nothing. */
  static of(observers: readonly Observer[] = []): Observers | undefined {
    if (!Array.isArray(observers)) throw invalidOption('observers', observers, 'give a list, such as [prometheus()]')
    return observers.length > 0 ? new Observers(observers) : undefined
  }

  private constructor(observers: readonly Observer[]) {
    this.#observers = Array.from(observers, checkObserver)
  }

  tell<Of extends Kind>(kind: Of, event: EventOf<Of>): void {
    for (const observer of this.#observers) {
      const hear = observer[kind] as ((event: EventOf<Of>) => unknown) | undefined
      if (hear) shielded(observer, `An observer's ${kind}()`, () => hear.call(observer, event))
    }
  }
}

/** Runs an observer's code. The first failure of each `subject` is a warning, and nothing more comes of any. */
export function shielded(subject: object, what: string, action: () => unknown): void {
  guarded(action, (error) =>
    warnOnce(
      subject,
      'SPILLWAY_OBSERVER_FAILED',
      `${what} failed: ${describe(error)}. Later failures are not reported.`,
    ),
  )
}

function checkObserver(observer: Observer, index: number): Observer {
  if (typeof observer === 'object' && observer !== null) {
    const methods = KINDS.map((kind) => observer[kind]).filter((method) => method !== undefined)
    const misspelt = methods.length === 0 && Object.keys(observer).length > 0
    if (!misspelt && methods.every((method) => typeof method === 'function')) return observer
  }
  const remedy = `give an object with any of the functions ${KINDS.join(', ')}, such as alerts({ notify }) returns`
  throw invalidOption(`observers[${index}]`, observer, remedy)
}
