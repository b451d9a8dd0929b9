import { createRequire, isBuiltin } from 'node:module'

const require = createRequire(import.meta.url)

/** better-sqlite3 on a Node that has no SQLite of its own. */
export const driver = globalThis.Bun ? 'bun:sqlite' : isBuiltin('node:sqlite') ? 'node:sqlite' : 'better-sqlite3'

// conda-forge's Bun has no SQLite built in.
if (process.env.SQLITE_LIBRARY) require(driver).Database.setCustomSQLite(process.env.SQLITE_LIBRARY)

export function open(file) {
  const library = require(driver)
  return new (library.DatabaseSync ?? library.Database ?? library)(file)
}
