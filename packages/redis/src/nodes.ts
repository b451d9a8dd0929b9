import { Connection, type ConnectionSettings } from './connection.js'

/** Returns a function from a key's stem to the connection to its node. A cluster's nodes fail and recover one by one. */
export function connectionsByStem(settings: ConnectionSettings): (stem: string) => Connection {
  const { runner } = settings
  if (!runner.isCluster) {
    const only = new Connection(settings)
    return () => only
  }
  const byNode = new Map<string, Connection>()
  return (stem) => {
    const node = runner.nodeOf(stem)
    const connection = byNode.get(node) ?? new Connection(settings)
    byNode.set(node, connection)
    return connection
  }
}
