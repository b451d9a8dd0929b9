import { FORMAT } from '@spillway/core/internal/rows'
import type { Table } from './table.js'

/** How many expired rows one statement removes. */
export const SWEEP_ROWS = 1000

// Numbers are sent back as text, since an application may have told `pg` to parse them in its own way.
const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint::text AS now, pg_backend_pid()::text AS pid'
const LENGTH = 'octet_length(records)'
/** Leaves out records that are longer than $2. Their length is known without reading them. */
const COLUMNS = `key, format::text, revision::text, CASE WHEN ${LENGTH} <= $2::int THEN records END AS records, ${LENGTH}::text AS bytes`

const STORED = 'key, format, revision, records, expires_at'
/** All but the key of a row that has no usage. */
const EMPTY = `${FORMAT}, floor(random() * 2 ^ 47), '[]', now() + interval '1 minute'`
const UNLESS_HELD = 'FOR NO KEY UPDATE SKIP LOCKED'
/** A row that another transaction is still inserting cannot be skipped, so the statement fails soon instead. */
const BRIEFLY = "set_config('lock_timeout', '25', true) IS NOT NULL"

/** Whether the time is between this parameter and the next. */
const between = (first: number): string =>
  `clock_timestamp() BETWEEN to_timestamp($${first}) AND to_timestamp($${first + 1})`

/** A row as `read` and `lock` give it. If they find none, they give the time alone. */
export interface FoundRow {
  readonly now: string
  /** The server's process. */
  readonly pid: string
  readonly key: string | null
  readonly format: string
  readonly revision: string
  /** Null if they are too long, or another transaction holds the row. */
  readonly records: string | null
  readonly bytes: string
  /** The transaction that holds the row. Only `lock` gives it. */
  readonly holder?: string | null
}

export type Statements = Record<
  'schema' | 'read' | 'make' | 'lock' | 'write' | 'insertOne' | 'updateOne' | 'updateCopy' | 'sweep',
  string
>

/** They skip rows that are held, and insert rows in the order of their keys, so no row holds up the others. */
export function statementsFor({ usage, index, names }: Table): Statements {
  return {
    schema: `CREATE TABLE IF NOT EXISTS ${usage} (
        key text COLLATE "C" PRIMARY KEY,
        format smallint NOT NULL,
        revision bigint NOT NULL,
        records text NOT NULL,
        expires_at timestamptz NOT NULL
      ) WITH (fillfactor = 70);
      CREATE INDEX IF NOT EXISTS ${index('expires_at')} ON ${usage} (expires_at)`,

    read: `SELECT now, pid, ${COLUMNS} FROM (SELECT ${NOW}) AS clock LEFT JOIN ${usage} ON key = ANY ($1::text[])`,

    // A row that is missing cannot be locked, so this makes it empty. In a transaction, that would keep others waiting.
    make: `INSERT INTO ${usage} (${STORED})
      SELECT key, ${EMPTY}
      FROM unnest($1::text[]) AS wanted (key)
      WHERE (SELECT ${BRIEFLY}) AND NOT EXISTS (SELECT FROM ${usage} AS stored WHERE stored.key = wanted.key)
      ORDER BY key COLLATE "C" ON CONFLICT (key) DO NOTHING`,

    // It first waits its turn in the line named $3, if any, while it holds no row. Waiters for an advisory lock are served in
    // order, and waiters for a row are not.
    lock: `WITH wanted AS (
        SELECT $1::text[] AS keys, pg_advisory_xact_lock(hashtext('spillway ${names[0]}'), hashtext($3::text))
      ), locked AS (
        SELECT ${COLUMNS}, NULL AS holder FROM ${usage} WHERE key = ANY ((SELECT keys FROM wanted)::text[]) ${UNLESS_HELD}
      ) SELECT ${NOW}, found.* FROM wanted LEFT JOIN (
        TABLE locked UNION ALL
        SELECT key, NULL, revision::text, NULL, ${LENGTH}::text, xmax::text FROM ${usage}
        WHERE key = ANY (ARRAY (SELECT unnest($1::text[]) EXCEPT SELECT key FROM locked))
      ) AS found ON true`,

    // Writes each row that nobody holds or has written since it was read, between the times $2 and $3. It names the others.
    // New rows go first and in order. They wait only for other writes, never for a row that is merely locked, as by a
    // transaction that has yet to write. The rest wait for nothing. So nothing deadlocks.
    // Counting `inserted` makes it run to its end before `updated` locks a row.
    write: `WITH given AS (
        SELECT key, ${FORMAT} AS format, revision, records::text, to_timestamp(expires) AS expires_at, new
        FROM json_to_recordset($1::json) AS given (key text, revision bigint, records json, expires float8, new bool)
      ), inserted AS (
        INSERT INTO ${usage} (${STORED}) SELECT ${STORED} FROM (SELECT * FROM given WHERE new ORDER BY key COLLATE "C" OFFSET 0) AS sorted
        WHERE ${between(2)} AND (SELECT ${BRIEFLY})
        ON CONFLICT (key) DO NOTHING RETURNING key
      ), updated AS (
        INSERT INTO ${usage} AS stored (${STORED}) SELECT ${STORED} FROM given
        WHERE new IS NULL AND (SELECT ${BRIEFLY} AND count(*) >= 0 FROM inserted)
          AND ${between(2)} AND EXISTS (SELECT FROM ${usage} AS free WHERE free.key = given.key ${UNLESS_HELD})
        ON CONFLICT (key) DO UPDATE
        SET revision = excluded.revision, records = excluded.records, expires_at = excluded.expires_at
        WHERE stored.revision + 1 = excluded.revision AND stored.format = ${FORMAT} AND ${between(2)}
        RETURNING key
      ) SELECT key FROM given EXCEPT ALL (TABLE inserted UNION ALL TABLE updated)`,

    // The same for a lone row, whose time goes mostly in planning the statement. Their count of rows says if they wrote.
    insertOne: `INSERT INTO ${usage} (${STORED})
      SELECT $1, ${FORMAT}, $2, $3, to_timestamp($4) WHERE ${between(5)} AND ${BRIEFLY}
      ON CONFLICT (key) DO NOTHING`,
    updateOne: `UPDATE ${usage} SET revision = $2, records = $3, expires_at = to_timestamp($4)
      WHERE key = (SELECT key FROM ${usage} WHERE key = $1 ${UNLESS_HELD})
        AND revision + 1 = $2 AND format = ${FORMAT} AND ${between(5)}`,

    // The same for a row that was not read. It is prepared, so it must scan nothing: a plan that was made for a small table
    // would read all of one that has grown. So it makes a missing row, empty, and waits briefly for one that is held.
    updateCopy: `WITH written AS (
        INSERT INTO ${usage} AS stored (${STORED}) SELECT $1, ${EMPTY} WHERE ${BRIEFLY}
        ON CONFLICT (key) DO UPDATE SET revision = $2, records = $3, expires_at = to_timestamp($4)
        WHERE stored.revision + 1 = $2 AND stored.format = ${FORMAT} AND ${between(5)}
        RETURNING revision
      ) SELECT FROM written WHERE revision = $2`,

    sweep: `WITH removed AS (
        DELETE FROM ${usage} WHERE key = ANY (ARRAY (
          SELECT key FROM ${usage} WHERE expires_at < now() ORDER BY expires_at LIMIT ${SWEEP_ROWS} FOR UPDATE SKIP LOCKED
        )) RETURNING 1
      ) SELECT count(*)::text FROM removed`,
  }
}
