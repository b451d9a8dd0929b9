import { host } from '../servers.ts'
import { ownRedis } from './instance.ts'

/** Ways for a server to fail, and to come back. */
export const killed = { name: 'killed', begin: (server) => server.kill(), end: (server) => server.restart() }

export const frozen = { name: 'frozen', begin: (server) => server.freeze(), end: (server) => server.thaw() }

export const outOfMemory = {
  name: 'out of memory',
  begin: (server) => server.command('CONFIG', 'SET', 'maxmemory', 1),
  end: (server) => server.command('CONFIG', 'SET', 'maxmemory', 0),
}

/** What a demoted master is to a client that is still connected to it. */
const readOnly = {
  name: 'read-only',
  async begin(server) {
    const master = await ownRedis()
    await server.command('REPLICAOF', host, master.port)
  },
  end: (server) => server.command('REPLICAOF', 'NO', 'ONE'),
}

export const outages = [killed, frozen, outOfMemory, readOnly]
