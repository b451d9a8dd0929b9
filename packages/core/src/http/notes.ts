import { sharedName } from '../copies.js'
import { reservationOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { ShownHeaders } from './headers.js'

/** A request that `shed` counts as work. Its adapter tells it what the response cannot show. */
export interface Counted {
  /** The headers went out past the response. */
  answered(): void
  /** The handler has finished or will never run. */
  handlerFinished(): void
  /** Calls `listener` if the client leaves before the headers are sent: at once, if it has. A later call replaces it. */
  onHangUp(listener: () => void): void
}

/** A middleware's charge of one key for one request. Routers can lead a request through a middleware more than once. */
interface Visit {
  readonly middleware: object
  readonly key: string
  readonly decision: Decision | undefined
  readonly previous: Visit | undefined
}

/** What the middleware that a request has met so far leaves for the next. */
export class Notes {
  shown: ShownHeaders | undefined
  counted: Counted | undefined
  #lastVisit: Visit | undefined
  #owed: Promise<unknown> | undefined
  /** Private, so that logging or cloning whatever carries the notes leaves the response out. */
  readonly #response: object

  constructor(response: object) {
    this.#response = response
  }

  belongTo(response: object): boolean {
    return this.#response === response
  }

  findVisit(middleware: object, key: string): Visit | undefined {
    let visit = this.#lastVisit
    while (visit && (visit.middleware !== middleware || visit.key !== key)) visit = visit.previous
    return visit
  }

  addVisit(middleware: object, key: string, decision?: Decision): void {
    this.#lastVisit = { middleware, key, decision, previous: this.#lastVisit }
  }

  owe(work: Promise<unknown>): void {
    this.#owed = Promise.all([this.#owed, work])
  }

  /** Resolves once its counts, settlements and releases so far have reached their stores. Undefined if none was sent. */
  dues(): Promise<void> | undefined {
    let dues = this.#owed
    for (let visit = this.#lastVisit; visit; visit = visit.previous) {
      const sending = visit.decision && reservationOf(visit.decision)?.sending
      if (sending) dues = Promise.all([dues, sending])
    }
    return dues?.then(ignore, ignore)
  }
}

function ignore(): void {}

const NOTES: unique symbol = Symbol.for(sharedName('notes'))

/** How `shed` counts the request whose notes `carrier` has, if it does. */
export function countedOn(carrier: object): Counted | undefined {
  return (carrier as { [NOTES]?: Notes })[NOTES]?.counted
}

/** The notes that `carrier` has, or else new ones for `response`, which it then keeps. */
export function notesOn(carrier: object, response: object = carrier): Notes {
  const noted: { [NOTES]?: Notes } = carrier
  noted[NOTES] ??= new Notes(response)
  return noted[NOTES]
}
