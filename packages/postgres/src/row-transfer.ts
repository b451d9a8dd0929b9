// Rows as the statements give and take them.
import { CallError } from './call.js'
import { type Contents, FORMAT, Row } from './row.js'
import type { FoundRow } from './sql.js'

const MINUTE_MS = 60_000

/** Leaves out the rows that came without their records. One that was not found is new, unless all `mustExist`. */
export function rowsOf(
  keys: readonly string[],
  found: ReadonlyMap<string | null, FoundRow>,
  mustExist: boolean,
): Map<string, Row | CallError> {
  const rows = new Map<string, Row | CallError>()
  for (const key of keys) {
    const row = found.get(key)
    if (row === undefined) {
      if (!mustExist) rows.set(key, new Row(key))
    } else if (row.records !== null) rows.set(key, parsed(key, row, row.records))
  }
  return rows
}

function parsed(key: string, { format, revision }: FoundRow, records: string): Row | CallError {
  if (Number(format) !== FORMAT) return new CallError(`the row "${key}" has format ${format}: upgrade Spillway`)
  try {
    return new Row(key, Number(revision), records)
  } catch (cause) {
    return damaged(key, cause)
  }
}

export function damaged(key: string, cause: unknown): CallError {
  return new CallError(`the row "${key}" is damaged: delete it`, { cause })
}

/**
 * The row as the `write` statement takes it. It outlasts every write that could still be based on what it replaces. Its
 * end is a whole minute, so most writes leave the index alone.
 */
export function toWrite(row: Row, { json, lifeMs }: Contents, lastWriteAt: number, isNew: boolean): string {
  const expires = (Math.ceil((lastWriteAt + lifeMs) / MINUTE_MS) + 1) * MINUTE_MS
  return `{"key":${JSON.stringify(row.key)},"revision":${row.revision + 1},"records":${json},"expires":${expires / 1000}${isNew ? ',"new":true' : ''}}`
}
