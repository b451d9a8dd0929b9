import { FORMAT } from './row.js'
import type { Table } from './table.js'

/** How many expired rows one statement removes. */
export const SWEEP_ROWS = 1000

// Numbers are sent back as text, since an application may have told `pg` to parse them in its own way.
const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint::text AS now'
const COLUMNS = 'key, format::text, revision::text, records'

/** A row as `read` and `lock` give it. When `read` finds none, it gives the time alone. */
export interface FoundRow {
  readonly now: string
  readonly key: string | null
  readonly format: string
  readonly revision: string
  readonly records: string
}

export type Statements = Record<'schema' | 'read' | 'lock' | 'write' | 'sweep', string>

/** Every statement that waits for rows takes them in the order of their keys, so no two can deadlock. */
export function statementsFor({ usage, index }: Table): Statements {
  return {
    schema: `CREATE TABLE IF NOT EXISTS ${usage} (
        key text COLLATE "C" PRIMARY KEY,
        format smallint NOT NULL,
        revision bigint NOT NULL,
        records text NOT NULL,
        expires_at timestamptz NOT NULL
      ) WITH (fillfactor = 70);
      CREATE INDEX IF NOT EXISTS ${index('expires_at')} ON ${usage} (expires_at)`,

    read: `SELECT now, ${COLUMNS} FROM (SELECT ${NOW}) AS clock LEFT JOIN ${usage} ON key = ANY ($1::text[])`,

    // A row that is missing cannot be locked, so it is made empty.
    lock: `INSERT INTO ${usage} AS stored (key, format, revision, records, expires_at)
      SELECT key, ${FORMAT}, floor(random() * 2 ^ 47), '[]', now() + interval '1 minute'
      FROM unnest($1::text[]) AS key ORDER BY key COLLATE "C"
      ON CONFLICT (key) DO UPDATE SET revision = stored.revision
      RETURNING ${NOW}, ${COLUMNS}`,

    // Writes each row that nobody has written since it was read, until the deadline in $2. It names those it did not write.
    // $3 bounds its wait for a locked row, which would otherwise hold a server connection even after the client has left.
    write: `WITH given AS (
        SELECT * FROM json_to_recordset($1::json) AS given (key text, revision bigint, records json, expires float8)
      ), written AS (
        INSERT INTO ${usage} AS stored (key, format, revision, records, expires_at)
        SELECT key, ${FORMAT}, revision, records::text, to_timestamp(expires)
        FROM given WHERE clock_timestamp() < to_timestamp($2) AND (SELECT set_config('lock_timeout', $3, true)) IS NOT NULL
        ORDER BY key COLLATE "C"
        ON CONFLICT (key) DO UPDATE
        SET revision = excluded.revision, records = excluded.records, expires_at = excluded.expires_at
        WHERE stored.revision + 1 = excluded.revision AND clock_timestamp() < to_timestamp($2)
        RETURNING key
      ) SELECT key FROM given EXCEPT ALL SELECT key FROM written`,

    sweep: `WITH removed AS (
        DELETE FROM ${usage} WHERE key = ANY (ARRAY (
          SELECT key FROM ${usage} WHERE expires_at < now() ORDER BY expires_at LIMIT ${SWEEP_ROWS} FOR UPDATE SKIP LOCKED
        )) RETURNING 1
      ) SELECT count(*)::text FROM removed`,
  }
}
