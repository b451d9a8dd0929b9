import type { Query } from './session.js'
import type { Table } from './table.js'

/** The tables that this role could use as a store's. */
const USABLE = `pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relkind IN ('r', 'p') AND relpersistence <> 't' AND has_schema_privilege(relnamespace, 'USAGE')`
const IS_OURS = `has_table_privilege(pg_class.oid, 'INSERT')
  AND EXISTS (SELECT FROM pg_attribute WHERE attrelid = pg_class.oid AND attname IN ('revision', 'keep_until'))`

/**
 * Finds the tables named in $1, the best first: where they were before ($2), on this connection's path, and on the path
 * that connections start with. A new table goes on that path too, since it is the same for all of them. Other schemas
 * count only if the app has changed the path, or if there is no room on it.
 */
const LOOK = `WITH own AS MATERIALIZED (
    SELECT current_schemas(false) AS path, source = 'session' AS changed, reset_val FROM pg_settings WHERE name = 'search_path'
  ), usual AS MATERIALIZED (
    SELECT CASE WHEN set_config('search_path', reset_val, true) IS NOT NULL THEN current_schemas(false) END AS path FROM own
  ), paths AS (
    SELECT own.path || usual.path AS path, changed OR room IS NOT TRUE AS anywhere,
      CASE WHEN room THEN usual.path[1] ELSE own.path[1] END AS home
    FROM own, usual, has_schema_privilege(usual.path[1], 'CREATE') AS room
  ) SELECT json_build_object('home', home, 'anywhere', anywhere, 'found', ARRAY (
    SELECT json_build_array(relname, nspname) FROM ${USABLE} AND relname = ANY ($1::name[])
      AND (nspname = ANY ($2::name[] || path) OR (anywhere AND ${IS_OURS}))
    ORDER BY array_position($2::name[] || path, nspname), pg_class.oid
  ))::text AS answer FROM paths`

const NO_STATEMENT = { text: '', qualified: '' }

interface Answer {
  readonly home: string | null
  readonly anywhere: boolean
  readonly found: readonly [name: string, schema: string][]
}

/** Settles on the schema of tables that were named without one, since a pool's connections may differ in `search_path`. */
export class Locator {
  /** Whether `look` must run before the next statement. */
  mustLook = false
  readonly #names: readonly string[]
  /** The tables' names in a statement. The collation "C" is none of them, even if a table has that name. */
  readonly #pattern: RegExp
  /** The schema of each table that has been found. */
  readonly #found = new Map<string, string>()
  /** Where a table goes if neither has been found. */
  #home: string | undefined
  #anywhere = false
  #looks = 0
  /** Lone calls send one statement again and again. */
  #last = NO_STATEMENT

  constructor({ names, hasSchema }: Table) {
    this.#names = hasSchema ? [] : names
    this.#pattern = new RegExp(`(?<!COLLATE )"(${this.#names.join('|')})"`, 'g')
    this.lookAgain()
  }

  readonly qualified = (text: string): string => {
    const home = this.#home
    if (home === undefined) return text
    if (text !== this.#last.text) {
      const qualify = (quoted: string, name: string): string => `${identifier(this.#found.get(name) ?? home)}.${quoted}`
      this.#last = { text, qualified: text.replace(this.#pattern, qualify) }
    }
    return this.#last.qualified
  }

  lookAgain(): void {
    this.mustLook = this.#names.length > 0
  }

  async look(query: Query): Promise<void> {
    const looks = this.#looks
    const [{ answer }] = await query<{ answer: string }>(LOOK, [this.#names, [...this.#found.values()]])
    const { home, anywhere, found }: Answer = JSON.parse(answer)
    // Another connection has looked meanwhile, and its choice may be in use.
    if (looks !== this.#looks && (this.#found.size > 0 || found.length === 0)) return
    this.#looks++
    this.#last = NO_STATEMENT
    this.#found.clear()
    for (const name of this.#names) {
      const schema = found.find(([table]) => table === name)?.[1]
      if (schema !== undefined) this.#found.set(name, schema)
    }
    const [beside] = this.#found.values()
    this.#home = beside ?? home ?? undefined
    this.#anywhere = anywhere
    this.mustLook = false
  }

  /** SQL that divides by zero if another process has just made the first table in another schema. */
  beforeCreating(): string {
    if (this.#found.size > 0 || !this.#anywhere) return ''
    return `SELECT pg_advisory_xact_lock(hashtext('spillway'), hashtext('${this.#names[0]}'));
      SELECT 1 / (count(*) = 0)::int FROM ${USABLE} AND relname IN ('${this.#names.join("', '")}') AND ${IS_OURS}`
  }
}

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}
