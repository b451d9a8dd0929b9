import { AdminStore } from '@spillway/core/internal/shared-store'
import type { AdminSettings } from './courier.js'
import { PostgresLists } from './lists.js'

export function postgresAdminStore(settings: AdminSettings): AdminStore {
  return new AdminStore(new PostgresLists(settings))
}
