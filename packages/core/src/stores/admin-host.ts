import type { Admin, Administered } from '../admin/admin.js'
import { AdminStore } from './admin-store.js'

/** What a store gives a limiter with `admin: true`: its tables, and the code that uses them. */
export class AdminHost extends AdminStore {
  /** Loads `admin/`. It comes with the store, so that a bundle in which no store offers it lacks its code. */
  newAdmin(limiter: Administered): Admin {
    const loaded: typeof import('../admin/admin.js') = require('../admin/admin.js')
    return new loaded.Admin(this, limiter)
  }
}
