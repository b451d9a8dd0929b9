// The SQL of `admin: true`. docs/formats.md describes the rows.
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

// `read` and `change` both start with an array for each of the lists' terms, and a test clock's time or null.
// Subqueries hide the arrays' length from the planner, which would take many lists for long ones and compile the statement.
const TERMS = ['text', 'text', 'int', 'boolean', 'float8', 'int', 'text'].map(
  (type, at) => `(SELECT $${at + 1}::${type}[])`,
)
const LISTS = `unnest(${TERMS.join(', ')})
  WITH ORDINALITY AS lists (kind, limiter, most, evicts, kept_ms, most_ended, version, list)`
/** As a subquery, it is worked out once and not for each row. */
const NOW = `(SELECT coalesce($8::float8, ${DATABASE_NOW}))`
const IN_LIST = `(stored.format, stored.kind, stored.limiter) = (${FORMAT}, lists.kind, lists.limiter)`
const ENTRY_ROWS = `${IN_LIST} AND stored.id <> ${VERSION}`
/** The version's row has the time at which the list began. In whole microseconds, no setting changes how it is shown. */
const GENERATION = '(head.written_at * 1000)::bigint'
const FOUND_VERSION = "coalesce(encode(head.body, 'escape'), '')"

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

    // Leaves out a list's entries if it still has the given version.
    read: `SELECT ${answer(`'lists', json_agg(json_build_array(
        ${FOUND_VERSION},
        CASE WHEN ${FOUND_VERSION} IS DISTINCT FROM lists.version THEN (
          SELECT coalesce(json_agg(json_build_array(id, encode(body, 'base64'), written_at, expires_at) ORDER BY ordinal), '[]')
          FROM (
            (SELECT * FROM ${admin} AS stored WHERE ${ENTRY_ROWS} AND expires_at > ${NOW} ORDER BY ordinal DESC LIMIT most)
            UNION ALL
            SELECT * FROM ${admin} AS stored WHERE ${ENTRY_ROWS} AND expires_at <= ${NOW} AND expires_at + kept_ms > ${NOW}
          ) AS shown
        ) END,
        ${GENERATION},
        head.ordinal
      ) ORDER BY list)`)}
      FROM ${LISTS} ${withHead(admin)}`,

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
 * Writes entries to several lists. All of it depends on `turn`, which locks their versions' rows, always in one order.
 * The statement sees a list as it was before it waited for that lock, but the locked row's `ordinal` tells how much was
 * written since.
 */
function changeOf(admin: string): string {
  const entries = '$9::int[], $10::text[], $11::bytea[], $12::float8[], $13::float8[]'
  const [newVersion, deadline] = ['$14::bytea', '$15::float8']
  const clock = 'extract(epoch FROM clock_timestamp()) * 1000'
  // After its deadline the caller has given up, and may have made a later change that this one must not undo.
  const inTime = `${clock} < ${deadline}`
  const others = `${admin} AS stored WHERE ${ENTRY_ROWS} AND NOT stays_by_id ? id`
  const thisList = 'seen WHERE (seen.kind, seen.limiter) = (excluded.kind, excluded.limiter)'
  return `WITH given AS (
      SELECT list, id, body, start AS written_at, start + life AS expires_at, start + life + kept_ms > ${NOW} AS stays,
        ${DATABASE_NOW} + greatest(start + life + kept_ms - ${NOW}, CASE WHEN $8::float8 IS NOT NULL THEN ${MINUTE_MS} END)
          AS keep_until,
        row_number() OVER (PARTITION BY list ORDER BY place) AS place
      FROM unnest(${entries}) WITH ORDINALITY AS given (list, id, body, life, written_at, place)
        JOIN ${LISTS} USING (list), coalesce(written_at, ${NOW}) AS start
    ), seen AS (
      SELECT lists.*, stays_by_id, count, replaced, room, evicts OR added = 0 AS always_fits,
        lists.version <> ${FOUND_VERSION} AS outdated,
        greatest(head.ordinal, other.last, 0) AS last,
        greatest(${DATABASE_NOW} + ${MINUTE_MS}, own.keep_until, other.keep_until) AS keep_until,
        CASE WHEN room < 0 THEN (
          SELECT ordinal FROM ${others} AND expires_at > ${NOW} ORDER BY ordinal OFFSET greatest(-room - 1, 0) LIMIT 1
        ) END AS last_evicted,
        greatest(${NOW} - kept_ms, CASE WHEN ended > most_ended THEN (
          SELECT expires_at FROM ${others} AND expires_at <= ${NOW} ORDER BY expires_at DESC OFFSET most_ended LIMIT 1
        ) END) AS last_forgotten
      FROM ${LISTS} ${withHead(admin)}, LATERAL (
        SELECT coalesce(jsonb_object_agg(id, stays), '{}') AS stays_by_id, count(*),
          count(*) FILTER (WHERE expires_at > ${NOW}) AS added, max(keep_until) FILTER (WHERE stays) AS keep_until
        FROM given WHERE given.list = lists.list
      ) AS own, LATERAL (
        SELECT most - added - count(*) FILTER (WHERE in_force AND is_other) AS room,
          count(*) FILTER (WHERE in_force AND NOT is_other) AS replaced,
          count(*) FILTER (WHERE NOT in_force) AS ended, max(ordinal) AS last,
          max(keep_until) FILTER (WHERE is_other AND is_shown) AS keep_until
        FROM (
          SELECT ordinal, keep_until, expires_at > ${NOW} AS in_force, expires_at + kept_ms > ${NOW} AS is_shown,
            NOT stays_by_id ? id AS is_other
          FROM ${admin} AS stored WHERE ${ENTRY_ROWS} OFFSET 0
        ) AS entries
      ) AS other
    ), turn AS (
      INSERT INTO ${admin} AS head (${KEY}, ${CONTENTS})
      SELECT ${FORMAT}, kind, limiter, ${VERSION}, last + count, ${newVersion}, ${clock}, 0, keep_until
      FROM seen WHERE (always_fits OR room >= 0) AND outdated IS NOT TRUE AND ${inTime} ORDER BY kind, limiter
      ON CONFLICT (${KEY}) DO UPDATE SET
        body = excluded.body,
        written_at = coalesce(nullif(head.written_at, 0), excluded.written_at),
        (ordinal, keep_until) = (
          SELECT greatest(head.ordinal + count, excluded.ordinal),
            greatest(excluded.keep_until, CASE WHEN head.ordinal > last THEN head.keep_until END)
          FROM ${thisList}
        )
      WHERE ${inTime} AND EXISTS (
        SELECT FROM ${thisList} AND (always_fits OR head.ordinal <= last + room) AND (version <> ${FOUND_VERSION}) IS NOT TRUE
      )
      RETURNING kind, limiter, ordinal AS writes, ${GENERATION} AS generation
    ), written AS (
      INSERT INTO ${admin} (${KEY}, ${CONTENTS})
      SELECT ${FORMAT}, kind, limiter, id, writes - count + place, body, written_at, expires_at, given.keep_until
      FROM turn JOIN seen USING (kind, limiter) JOIN given USING (list) WHERE stays
      ON CONFLICT (${KEY}) DO UPDATE SET (${CONTENTS}) = (${CONTENTS.replace(/\w+/g, 'excluded.$&')})
    ), dropped AS (
      DELETE FROM ${admin} AS stored USING (SELECT * FROM turn JOIN seen USING (kind, limiter)) AS lists
      WHERE ${ENTRY_ROWS}
        AND coalesce(stays_by_id -> id = 'false', expires_at <= last_forgotten OR ordinal <= last_evicted)
    ) SELECT ${answer(`'lists', json_agg(json_build_array(
      CASE
        WHEN writes IS NOT NULL THEN 'done'
        WHEN outdated THEN 'outdated'
        WHEN NOT always_fits AND room < 0 THEN 'full'
        ELSE 'again'
      END, replaced, generation, writes) ORDER BY list)`)}
    FROM seen LEFT JOIN turn USING (kind, limiter)`
}

/** Adds each list's version row as `head`. As a subquery with a limit, it is always looked up by its key. */
function withHead(admin: string): string {
  return `LEFT JOIN LATERAL (
    SELECT body, ordinal, written_at FROM ${admin} AS stored WHERE ${IN_LIST} AND id = ${VERSION} LIMIT 1
  ) AS head ON true`
}

function answer(fields: string): string {
  return `json_build_object('time', ${DATABASE_NOW}, ${fields})::text AS answer`
}
