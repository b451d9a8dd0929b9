import { createRequire, isBuiltin } from 'node:module'

const require = createRequire(import.meta.url)

/** better-sqlite3 on a Node that has no SQLite of its own. */
export const driver = globalThis.Bun ? 'bun:sqlite' : isBuiltin('node:sqlite') ? 'node:sqlite' : 'better-sqlite3'

export function open(file) {
  const library = require(driver)
  return new (library.DatabaseSync ?? library.Database ?? library)(file)
}
