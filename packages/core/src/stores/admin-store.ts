import { type Awaitable, andThen } from '../awaitable.js'
import type {
  AdminBackend,
  ChangeResult,
  NewEntry,
  TableChange,
  TableContents,
  TableRead,
  TableTerms,
  Urgency,
} from './admin-backend.js'

/** Bounds on one call of the backend, so that the store serves requests in between. */
const MOST_TABLES = 500
const MOST_CHARACTERS = 1_000_000

/** Each call is atomic, and is answered or rejected within the store's `timeout`. */
export interface AdminTable {
  readonly isDown: boolean
  read(urgency: Urgency, knownVersion?: string): Awaitable<TableContents>
  change(urgency: Urgency, entries: readonly NewEntry[], ifVersion?: string): Awaitable<ChangeResult>
  /** Answers false if the table is full and refuses. */
  write(urgency: Urgency, entries: readonly NewEntry[]): Awaitable<boolean>
  /** Answers whether there was such an entry. */
  remove(id: string): Awaitable<boolean>
}

/** A store's tables as its limiters use them. What they ask of a shared store in one tick goes out together. */
export class AdminStore {
  readonly shared: boolean
  readonly now: () => number
  /** Stops the limiters' timers, and sends what they have not sent yet. Set when the first of them is made. */
  beforeClose: (() => Promise<unknown>) | undefined
  readonly #backend: AdminBackend
  readonly #reads = new Map<Urgency, Batch<TableRead, TableContents>>()
  readonly #changes = new Map<Urgency, Batch<TableChange, ChangeResult>>()
  #closing: Promise<void> | undefined
  #closed = false

  constructor(backend: AdminBackend) {
    this.#backend = backend
    this.shared = backend.shared
    this.now = () => backend.now()
  }

  /** True from the call of `close` on. */
  get closing(): boolean {
    return this.#closing !== undefined
  }

  table(terms: TableTerms): AdminTable {
    const isDown = (): boolean => this.#closed || this.#backend.isDown(terms)
    const change: AdminTable['change'] = (urgency, entries, ifVersion) =>
      this.#change(urgency, { terms, entries, ifVersion })
    return {
      get isDown() {
        return isDown()
      },
      read: (urgency, knownVersion) => this.#read(urgency, { terms, knownVersion }),
      change,
      write: (urgency, entries) => andThen(change(urgency, entries), ({ outcome }) => outcome === 'done'),
      remove: (id) => andThen(change('caller', [{ id, text: 'null', lifeMs: 0 }]), ({ replaced }) => replaced > 0),
    }
  }

  /** Sends the unsent blocked keys and heavy keys, and ends all work in the background. It never rejects. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled([this.beforeClose?.()]).then(() => {
      this.#closed = true
    })
    return this.#closing
  }

  /** Reads that are alike share one answer. */
  #read(urgency: Urgency, read: TableRead): Awaitable<TableContents> {
    this.#checkOpen()
    if (!this.shared) return this.#backend.read(urgency, [read])[0]
    const name = JSON.stringify([read.terms, read.knownVersion])
    let batch = this.#reads.get(urgency)
    if (batch?.isOpen !== true) {
      batch = new Batch((reads) => this.#backend.read(urgency, reads))
      this.#reads.set(urgency, batch)
    }
    return batch.get(name) ?? batch.add(name, read, 0)
  }

  #change(urgency: Urgency, change: TableChange): Awaitable<ChangeResult> {
    this.#checkOpen()
    if (!this.shared) return this.#backend.change(urgency, [change])[0]
    const name = `${change.terms.kind} ${change.terms.limiterName}`
    let batch = this.#changes.get(urgency)
    if (batch?.isOpen !== true || batch.get(name)) {
      batch = new Batch((changes) => this.#backend.change(urgency, changes))
      this.#changes.set(urgency, batch)
    }
    const characters = change.entries.reduce((sum, { id, text }) => sum + id.length + text.length, 0)
    return batch.add(name, change, characters)
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error('the store is closed')
  }
}

/** Requests that are sent together, once the code that is now running has made its own. */
class Batch<Request, Answer> {
  readonly #requests: Request[] = []
  readonly #answers = new Map<string, Promise<Answer>>()
  #sending: Promise<readonly Awaitable<Answer>[]> | undefined
  #characters = 0

  constructor(send: (requests: Request[]) => readonly Awaitable<Answer>[]) {
    this.#sending = Promise.resolve().then(() => {
      this.#sending = undefined
      this.#answers.clear()
      return send(this.#requests.splice(0))
    })
  }

  get isOpen(): boolean {
    return this.#sending !== undefined && this.#requests.length < MOST_TABLES && this.#characters < MOST_CHARACTERS
  }

  get(name: string): Promise<Answer> | undefined {
    return this.#answers.get(name)
  }

  add(name: string, request: Request, characters: number): Promise<Answer> {
    const index = this.#requests.push(request) - 1
    const answer = (this.#sending as Promise<readonly Awaitable<Answer>[]>).then((answers) => answers[index])
    this.#characters += characters
    this.#answers.set(name, answer)
    return answer
  }
}
