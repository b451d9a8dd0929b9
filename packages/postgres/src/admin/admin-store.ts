import { AdminStore } from '@spillway/core/internal/shared-store'
import { type AdminSettings, Courier } from './courier.js'
import { PostgresList } from './list.js'

export function postgresAdminStore(settings: AdminSettings): AdminStore {
  const { clock } = settings
  const courier = new Courier(settings)
  return new AdminStore({
    shared: true,
    now: clock ?? (() => courier.now()),
    table: (terms) => new PostgresList(courier, terms, clock),
  })
}
