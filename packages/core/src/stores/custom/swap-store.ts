import { invalidOption } from '../../errors.js'
import { checkOptionNames } from '../../options/checks.js'
import { SharedState } from '../outage/shared-state.js'
import type { RowConnection, RowDatabase } from '../rows/row-database.js'
import { rowStore } from '../rows/row-store.js'
import type { Store } from '../store.js'
import { CheckedBackend } from './checked-backend.js'
import type { CustomStoreOptions } from './custom-store.js'
import { RowClocks } from './row-clocks.js'
import { backendKey, rowOfText, type TextRow, textRow } from './row-text.js'

/** Each is a key with a call of `read` or `swap` under way. A burst can add up to 128 more. */
const MAX_BATCHES = 64
/** A row outlives its usage by this much, since the database may delete it by a clock that is ahead of this one. */
const EXPIRY_MARGIN_MS = 60_000

/** The row store, on a user's `read` and `swap`. */
export function swapStore(options: CustomStoreOptions): Store {
  if (options instanceof Promise) throw invalidOption('options', options, 'await the function that makes the backend')
  // An instance of a user's class has fields of its own.
  const isInstance = typeof options?.swap === 'function' && !Object.hasOwn(options, 'swap')
  if (!isInstance) checkOptionNames(options, ['read', 'swap', 'timeout', 'fallback', 'clock'])
  const state = new SharedState(options, 1000)
  const backend = new CheckedBackend(options, state.timeout)
  const clocks = new RowClocks(state.clock ?? (() => Date.now()))

  const connection: RowConnection = {
    async read([key]) {
      const text = await backend.read(backendKey(key))
      return { now: Date.now(), rows: text === undefined ? [] : [rowOfText(key, text)] }
    },
    async write([changed], { onLateWrite }) {
      const { key, was, time, expiresAt } = changed
      const row = textRow(changed, clocks.writerOf(key))
      const expiry = Math.ceil(expiresAt + Math.max(0, time - Date.now()) + EXPIRY_MARGIN_MS)
      const expected = (was as TextRow | undefined)?.text
      return (await backend.swap(backendKey(key), expected, row.text, expiry, onLateWrite)) ? [row] : []
    },
  }
  const database: RowDatabase = {
    name: 'the custom store',
    timeout: state.timeout,
    maxBatches: MAX_BATCHES,
    isRowByRow: true,
    connect: async (work) => work(connection),
    likelyNow: () => Date.now(),
    timeOn: (key, row, now) => clocks.timeOn(key, row as TextRow | undefined, now),
    failureOf: () => 'unknown',
    timeoutError: backend.timeoutError,
    isFirstConnecting: backend.isFirstConnecting,
  }
  return rowStore(database, state, () => {
    throw invalidOption('admin', true, 'a custom store cannot keep overrides. Use Redis, PostgreSQL or SQLite for that')
  })
}
