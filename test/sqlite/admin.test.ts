import { describe, onTestFinished } from 'vitest'
import { testLosses, testUpkeep } from '../admin/fleet.ts'
import { type Backend, testInstances, testSpreading } from '../admin/instances.ts'
import { describeAdmin } from '../admin/suite.ts'
import { fileLink } from '../outages/link.ts'
import { isMatrix } from '../tiers.ts'
import { useSqlite } from './fixture.ts'

const { store } = useSqlite()

describeAdmin('the SQLite store', (clock) => store({ clock }))

if (isMatrix) {
  describe('admin with several instances on SQLite', () => {
    // With a table of the application's, the file stays out of WAL mode, and a lock keeps readers out too.
    const sqlite = useSqlite()
    sqlite.exec('CREATE TABLE users (name); PRAGMA synchronous = OFF')
    const holder = sqlite.open()
    const links = new Map()
    const backend: Backend = {
      async connect({ timeout, operator }) {
        const link = fileLink(sqlite.open())
        const store = sqlite.store({ database: link.database, timeout })
        links.set(link, operator)
        onTestFinished(() => links.delete(link) && store.close())
        return store
      },
      async cutConnections() {
        for (const [link, operator] of links) if (!operator) link.cut()
        setTimeout(() => [...links.keys()].map((link) => link.restore()), 300)
      },
      freeze: () => holder.exec('BEGIN EXCLUSIVE'),
      thaw: () => holder.exec('COMMIT'),
      storedBytes: async (name) =>
        sqlite.sql('SELECT sum(length(body)) AS bytes FROM spillway_usage_admin WHERE limiter = ?', name)[0].bytes,
    }
    testSpreading(backend)
    testInstances(backend, { millionKeys: false })

    const servers = {
      store: (table) => sqlite.store({ table }),
      losses: {
        DELETE: async (table) => sqlite.exec(`DELETE FROM ${table}_admin`),
        'DROP TABLE': async (table) => sqlite.exec(`DROP TABLE ${table}_admin`),
      },
    }
    testLosses(servers)
    testUpkeep(servers)
  })
}
