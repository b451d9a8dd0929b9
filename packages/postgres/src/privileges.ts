import type { Query } from './session.js'

const ROLES = `SELECT json_build_object(
    'closed', ARRAY (
      SELECT DISTINCT grantee::regrole::text FROM pg_default_acl, aclexplode(defaclacl)
      WHERE defaclobjtype = 'r' AND pg_get_userbyid(defaclrole) = current_user AND grantee NOT IN (0, defaclrole)
    ),
    'open', ARRAY (
      SELECT relowner::regrole::text FROM pg_class WHERE oid IN (to_regclass($1), to_regclass($2))
      UNION SELECT quote_ident(session_user)
    )
  )::text AS answer`

/**
 * The SQL that takes back what default privileges will give out on a new `table`. It stays open to the role that logged in,
 * and to the owner of the store's other table: that is the app, if an operator's command makes this one.
 */
export async function closingStatements(query: Query, table: string, bothTables: string[]): Promise<string> {
  const [{ answer }] = await query<{ answer: string }>(ROLES, bothTables)
  const { closed, open }: Record<'closed' | 'open', string[]> = JSON.parse(answer)
  return `REVOKE ALL ON ${table} FROM ${['PUBLIC', ...closed]}; GRANT SELECT, INSERT, UPDATE, DELETE ON ${table} TO ${open}`
}
