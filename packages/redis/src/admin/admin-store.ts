import { AdminStore } from '@spillway/core/internal/shared-store'
import type { AdminSettings } from './courier.js'
import { RedisTables } from './tables.js'

export function redisAdminStore(settings: AdminSettings): AdminStore {
  return new AdminStore(new RedisTables(settings))
}
