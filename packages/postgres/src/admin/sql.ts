// The SQL of `admin: true`. docs/postgres-format.md describes the rows.
// A change is one statement, so no lock waits for a busy process or for the network.
import type { Table } from '../table.js'

const FORMAT = 1
/** The id of the row that holds a list's version. Writers take turns by locking it. */
const VERSION = "'#version'"
/** How long the version outlives a list's last change, and the least life of a row under a test clock. */
const MINUTE_MS = 60_000
export const SWEEP_ROWS = 1000

const DATABASE_NOW = 'floor(extract(epoch FROM statement_timestamp()) * 1000)::float8'
const KEY = 'format, kind, limiter, id'
const CONTENTS = 'ordinal, body, written_at, expires_at, keep_until'

// `read` and `change` both start with the list's kind, its limiter, its most entries, and a test clock's time or null.
const LIST = `${FORMAT}, $1::text, $2::text`
const MOST = '$3::int'
const NOW = `coalesce($4::float8, ${DATABASE_NOW})`
const VERSION_ROW = `(${KEY}) = (${LIST}, ${VERSION})`
const ENTRY_ROWS = `(format, kind, limiter) = (${LIST}) AND id <> ${VERSION}`

export type AdminStatements = Record<'schema' | 'read' | 'change' | 'sweep', string>

/** Each gives one `answer`. It is JSON sent as text, since an application may have told `pg` how to parse other types. */
export function adminStatementsFor({ admin, index }: Table): AdminStatements {
  return {
    schema: `CREATE TABLE IF NOT EXISTS ${admin} (
        format smallint,
        kind text COLLATE "C",
        limiter text COLLATE "C",
        id text COLLATE "C",
        ordinal bigint NOT NULL,
        body bytea NOT NULL,
        written_at float8 NOT NULL,
        expires_at float8 NOT NULL,
        keep_until float8 NOT NULL,
        PRIMARY KEY (${KEY})
      );
      CREATE INDEX IF NOT EXISTS ${index('admin_keep_until')} ON ${admin} (keep_until)`,

    // Leaves out the entries if the version is $5.
    read: `SELECT ${answer(`'version', version, 'entries', CASE WHEN version IS DISTINCT FROM $5::text THEN (
        SELECT coalesce(json_agg(json_build_array(id, encode(body, 'base64'), written_at, expires_at) ORDER BY ordinal), '[]')
        FROM (SELECT * FROM ${admin} WHERE ${ENTRY_ROWS} AND expires_at > ${NOW} ORDER BY ordinal DESC LIMIT ${MOST}) AS latest
      ) END`)}
      FROM coalesce((SELECT encode(body, 'escape') FROM ${admin} WHERE ${VERSION_ROW}), '') AS version`,

    change: changeOf(admin),

    // It waits for no lock, so it cannot deadlock with a change.
    sweep: `WITH removed AS (
        DELETE FROM ${admin} WHERE ctid = ANY (ARRAY (
          SELECT ctid FROM ${admin} WHERE keep_until <= ${DATABASE_NOW}
          ORDER BY keep_until LIMIT ${SWEEP_ROWS} FOR UPDATE SKIP LOCKED
        )) RETURNING 1
      ) SELECT ${answer("'removed', count(*)")} FROM removed`,
  }
}

/**
 * Writes some entries, and removes one. All of it depends on `turn`, which locks the version's row. The statement sees
 * the list as it was before it waited for that lock, but the locked row's `ordinal` tells how much was written since.
 */
function changeOf(admin: string): string {
  const [ids, bodies, lives] = ['$5::text[]', '$6::bytea[]', '$7::float8[]']
  const [removedId, evicts, newVersion, deadline] = ['$8::text', '$9::boolean', '$10::bytea', '$11::float8']
  const count = `cardinality(${ids})`
  // After its deadline the caller has given up, and may have made a later change that this one must not undo.
  const inTime = `extract(epoch FROM clock_timestamp()) * 1000 < ${deadline}`
  return `WITH given AS (
      SELECT *, ${DATABASE_NOW} + greatest(life, CASE WHEN $4::float8 IS NOT NULL THEN ${MINUTE_MS} END) AS keep_until
      FROM unnest(${ids}, ${bodies}, ${lives}) WITH ORDINALITY AS given (id, body, life, place)
    ), others AS (
      SELECT ordinal, keep_until FROM ${admin}
      WHERE ${ENTRY_ROWS} AND expires_at > ${NOW} AND id <> ALL (${ids} || ${removedId})
    ), seen AS (
      SELECT ${MOST} - ${count} - count(*) AS room,
        greatest((SELECT ordinal FROM ${admin} WHERE ${VERSION_ROW}), max(ordinal), 0) AS last,
        greatest(${DATABASE_NOW} + ${MINUTE_MS}, max(keep_until), (SELECT max(keep_until) FROM given)) AS keep_until
      FROM others
    ), turn AS (
      INSERT INTO ${admin} AS stored (${KEY}, ${CONTENTS})
      SELECT ${LIST}, ${VERSION}, last + ${count}, ${newVersion}, 0, 0, keep_until
      FROM seen WHERE (${evicts} OR room >= 0) AND ${inTime}
      ON CONFLICT (${KEY}) DO UPDATE SET
        body = excluded.body,
        ordinal = greatest(stored.ordinal + ${count}, excluded.ordinal),
        keep_until = greatest(excluded.keep_until, CASE WHEN stored.ordinal > (SELECT last FROM seen) THEN stored.keep_until END)
      WHERE (${evicts} OR stored.ordinal <= (SELECT last + room FROM seen)) AND ${inTime}
      RETURNING ordinal - ${count} AS last
    ), written AS (
      INSERT INTO ${admin} (${KEY}, ${CONTENTS})
      SELECT ${LIST}, id, last + place, body, ${NOW}, ${NOW} + life, keep_until FROM given, turn
      ON CONFLICT (${KEY}) DO UPDATE SET (${CONTENTS}) = (${CONTENTS.replace(/\w+/g, 'excluded.$&')})
    ), dropped AS (
      DELETE FROM ${admin} WHERE EXISTS (TABLE turn) AND ${ENTRY_ROWS} AND id <> ALL (${ids}) AND (
        id = ${removedId} OR expires_at <= ${NOW} OR ordinal <= (
          SELECT max(ordinal) FROM (
            SELECT ordinal FROM others ORDER BY ordinal LIMIT (SELECT greatest(-room, 0) FROM seen)
          ) AS oldest
        )
      ) RETURNING id = ${removedId} AND expires_at > ${NOW} AS removed
    ) SELECT ${answer(`'outcome', CASE
      WHEN EXISTS (SELECT FROM dropped WHERE removed) THEN 'removed'
      WHEN EXISTS (TABLE turn) THEN 'done'
      WHEN NOT ${evicts} AND room < 0 THEN 'full'
      ELSE 'again' END`)} FROM seen`
}

function answer(fields: string): string {
  return `json_build_object('time', ${DATABASE_NOW}, ${fields})::text AS answer`
}
