import { invalidOption } from '@spillway/core/internal'

/** PostgreSQL cuts names at 63 bytes, and the names of the other table and the indexes add to this one. */
const TABLE_NAME = /^(?:(?<schema>[a-z_][\w-]{0,62})\.)?(?<name>[a-z_][\w-]{0,39})$/i

/** The names of a store's tables, quoted for SQL. */
export interface Table {
  /** The two names with no schema and no quotes. They hold nothing that needs escaping. */
  readonly names: readonly [usage: string, admin: string]
  readonly hasSchema: boolean
  readonly usage: string
  readonly admin: string
  /** The name of an index, which takes its schema from its table. */
  index(ending: string): string
}

export function tableNamed(option: unknown): Table {
  const { schema, name } = (typeof option === 'string' && TABLE_NAME.exec(option.trim())?.groups) || {}
  if (name === undefined) {
    const remedy = "give up to 40 letters, digits, '_' or '-', such as 'rate_limits', or 'app.rate_limits' for a schema"
    throw invalidOption('table', option, remedy)
  }
  const within = schema === undefined ? '' : `"${schema}".`
  return {
    names: [name, `${name}_admin`],
    hasSchema: schema !== undefined,
    usage: `${within}"${name}"`,
    admin: `${within}"${name}_admin"`,
    index: (ending) => `"${name}_${ending}"`,
  }
}
