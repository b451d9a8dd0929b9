import type { AdminBackend } from '../admin-backend.js'
import type { SharedState } from '../outage/shared-state.js'
import type { Store } from '../store.js'
import { Dispatcher } from './dispatcher.js'
import { RowLedger } from './ledger.js'
import type { RowDatabase } from './row-database.js'

/** A shared store that decides in this process, on rows that `database` reads and writes. */
export function rowStore(database: RowDatabase, state: SharedState, admin: (node: Dispatcher) => AdminBackend): Store {
  const dispatcher = new Dispatcher(database, state)
  const group = database.transact && RowLedger.group(dispatcher, state.clock)
  return state.newStore(
    (limiterName) => new RowLedger(dispatcher, state, group, limiterName),
    () => admin(dispatcher),
  )
}
