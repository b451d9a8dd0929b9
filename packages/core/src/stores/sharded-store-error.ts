/**
 * How a group's `consumeAll` rejects once its store proves to be sharded. Nothing was charged and the store is well, so
 * the caller asks key by key. It never reaches users.
 */
export class ShardedStoreError extends Error {
  constructor() {
    super('the store is sharded, so it cannot charge several keys in one call')
  }
}
