import { Connection, type ConnectionSettings } from './connection.js'

/** Returns a function from a key's stem to the connection to its node. A cluster's nodes fail and recover one by one. */
export function connectionsByStem(settings: ConnectionSettings): (stem: string) => Connection {
  const { runner } = settings
  if (!runner.isCluster) {
    const only: Connection = new Connection(settings, '', () => only)
    return () => only
  }
  const byNode = new Map<string, Connection>()
  return function connectionOf(stem) {
    const node = runner.nodeOf(stem)
    const connection = byNode.get(node) ?? new Connection(settings, node, connectionOf)
    byNode.set(node, connection)
    return connection
  }
}
