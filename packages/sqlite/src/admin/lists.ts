import type {
  AdminBackend,
  ChangeResult,
  TableChange,
  TableContents,
  TableRead,
  Urgency,
} from '@spillway/core/internal'
import type { Dispatcher } from '@spillway/core/internal/shared-store'
import { type Connection, isBusy, isTableMissing } from '../connection.js'
import { pause } from '../retry.js'
import { ListTable } from './list-table.js'

/** The core's admin tables. Here they are lists, since all of them are rows of one SQL table. */
export class SqliteLists implements AdminBackend {
  readonly shared = true
  readonly #connection: Connection
  readonly #table: ListTable
  readonly #dispatcher: Dispatcher
  readonly #clock: (() => number) | undefined

  constructor(connection: Connection, table: string, dispatcher: Dispatcher, clock: (() => number) | undefined) {
    this.#connection = connection
    this.#table = new ListTable(connection, table, clock)
    this.#dispatcher = dispatcher
    this.#clock = clock
  }

  now(): number {
    return this.#clock?.() ?? Date.now()
  }

  isDown(): boolean {
    return this.#dispatcher.outage !== undefined
  }

  /** A reader makes no table, since it may have mistyped the name. */
  read(urgency: Urgency, reads: readonly TableRead[]): Promise<TableContents>[] {
    const answers = this.#persist(urgency, () => {
      try {
        return this.#connection.read(() => reads.map((read) => this.#table.read(read)))
      } catch (error) {
        if (!isTableMissing(error)) throw error
        return reads.map(({ knownVersion }) => ({ version: '', entries: knownVersion === '' ? undefined : [] }))
      }
    })
    // A request may be waiting, and must not wait as long again for its decision.
    if (urgency === 'caller') answers.catch((error) => isBusy(error.cause) && this.#dispatcher.trip(error))
    return reads.map(async (_, index) => (await answers)[index])
  }

  change(urgency: Urgency, changes: readonly TableChange[]): Promise<ChangeResult>[] {
    const table = this.#table
    const changeAll = (): ChangeResult[] => {
      table.sweep()
      return changes.map((change) => table.change(change))
    }
    const results = this.#persist(urgency, () => this.#connection.write(changeAll, table.schema))
    return changes.map(async (_, index) => (await results)[index])
  }

  /** Tries for as long as the file is locked and the timeout allows. */
  async #persist<Result>(urgency: Urgency, attempt: () => Result): Promise<Result> {
    const start = performance.now()
    for (;;) {
      const { outage } = this.#dispatcher
      if (outage) throw outage
      try {
        return attempt()
      } catch (error) {
        if (!isBusy(error)) throw error
      }
      const waitedMs = performance.now() - start
      if (waitedMs > this.#connection.timeout) throw this.#connection.timeoutError()
      await pause(urgency === 'caller')
    }
  }
}
