import type { StoreBackend } from '@spillway/core'
import type { Db } from 'mongodb'

const DUPLICATE_KEY = 11000

/** `customStore(await mongodbBackend(client.db()))`. A TTL index deletes the rows that have expired. */
export async function mongodbBackend(database: Db, name = 'spillway'): Promise<StoreBackend> {
  const rows = database.collection<{ _id: string; text: string; expiresAt: Date }>(name, {
    // A secondary may be behind, and a write that only the primary has is lost in a failover.
    readPreference: 'primary',
    writeConcern: { w: 'majority' },
  })
  await rows.createIndex({ expiresAt: 1 }, { expireAfterSeconds: 0 })

  return {
    read: async (key) => (await rows.findOne({ _id: key }))?.text,

    async swap(key, expected, next, expiresAt) {
      const row = { text: next, expiresAt: new Date(expiresAt) }
      if (expected !== undefined) {
        const { matchedCount } = await rows.updateOne({ _id: key, text: expected }, { $set: row })
        return matchedCount === 1
      }
      try {
        await rows.insertOne({ _id: key, ...row })
        return true
      } catch (error) {
        if ((error as { code?: unknown }).code === DUPLICATE_KEY) return false
        throw error
      }
    },
  }
}
