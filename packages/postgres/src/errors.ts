import type { Failure } from '@spillway/core/internal/shared-store'

/** Codes from the appendix "PostgreSQL Error Codes" of its manual. */
export const UNDEFINED_TABLE = ['42P01']
/** Another instance created the table, its row type or its index at the same moment, or in another schema. */
export const CREATED_BY_ANOTHER = ['23505', '42P07', '42710', '22012']
/** A statement's name is unknown to the server, or is taken. Nothing has run. */
export const NOT_PREPARED_HERE = ['26000', '42P05']
/** A serialization failure, a deadlock, or a lock that was waited for too long. The connection itself is sound. */
export const CONTENTION = ['40001', '40P01', '55P03']
/** Those, or a transaction left idle by a stall. */
export const WORTH_RETRYING: readonly string[] = [...CONTENTION, '25P03']

export function hasCode(error: unknown, codes: readonly string[]): boolean {
  return codes.includes((error as { code?: string })?.code ?? '')
}

export function unlessTableIsMissing(error: unknown): undefined {
  if (!hasCode(error, UNDEFINED_TABLE)) throw error
}

export function failureOf(error: unknown): Failure {
  // A row's bytes are corrupt, or the wait for it timed out. A wait for the whole table has no `where`.
  const waitedForRow = hasCode(error, ['55P03']) && (error as { where?: string }).where !== undefined
  if (waitedForRow || hasCode(error, ['XX001'])) return 'row'
  if (hasCode(error, WORTH_RETRYING)) return 'passing'
  return wasRefused(error) ? 'refused' : 'unknown'
}

/** Whether the server itself refused the statement, so that it certainly changed nothing. */
export function wasRefused(error: unknown): boolean {
  // Class 08 is a broken connection, as PgBouncer reports it. Class 57 is a shutdown, which may come after the commit.
  const { severity, code } = (error ?? {}) as { severity?: string; code?: string }
  return severity !== undefined && !/^(08|57P)/.test(code ?? '')
}
