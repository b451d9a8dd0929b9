import { AdminStore } from '@spillway/core/internal/shared-store'
import { type AdminSettings, Courier } from './courier.js'
import { RedisTable } from './table.js'

export function redisAdminStore(settings: AdminSettings): AdminStore {
  const courier = new Courier(settings)
  return new AdminStore({
    shared: true,
    now: settings.clock ?? (() => courier.serverClock.likely()),
    table: (terms) => new RedisTable(courier, settings, terms),
  })
}
