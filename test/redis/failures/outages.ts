/** Ways for a server to fail, and to come back. */
export const killed = { name: 'killed', begin: (server) => server.kill(), end: (server) => server.restart() }

export const frozen = { name: 'frozen', begin: (server) => server.freeze(), end: (server) => server.thaw() }

export const outOfMemory = {
  name: 'out of memory',
  begin: (server) => server.command('CONFIG', 'SET', 'maxmemory', 1),
  end: (server) => server.command('CONFIG', 'SET', 'maxmemory', 0),
}

export const outages = [killed, frozen, outOfMemory]
