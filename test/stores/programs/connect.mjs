const storeOptions = ({ timeout, fallback }) => ({ timeout, fallback })

// Each gives a store, and `add(name, amount)`: a counter in the same server that owes nothing to the store.
const libraries = {
  async ioredis({ host, ports, ...options }) {
    const [{ Cluster, Redis }, { redisStore }] = await Promise.all([import('ioredis'), import('@spillway/redis')])
    const client = ports.length > 1 ? new Cluster(ports.map((port) => ({ host, port }))) : new Redis(ports[0], host)
    await client.ping()
    return {
      store: redisStore({ client, ...storeOptions(options) }),
      add: (name, amount) => client.incrby(name, amount),
      close: () => client.disconnect(),
    }
  },

  async 'node-redis'({ host, ports, ...options }) {
    const [{ createClient }, { redisStore }] = await Promise.all([import('redis'), import('@spillway/redis')])
    const client = await createClient({ url: `redis://${host}:${ports[0]}` }).connect()
    return {
      store: redisStore({ client, ...storeOptions(options) }),
      add: (name, amount) => client.incrBy(name, amount),
    }
  },

  async pg({ url, ...options }) {
    const [{ default: pg }, { postgresStore }] = await Promise.all([import('pg'), import('@spillway/postgres')])
    const pool = new pg.Pool({ connectionString: url })
    await pool.query('SELECT 1')
    const add = 'INSERT INTO counters VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET n = counters.n + $2 RETURNING n'
    return {
      store: postgresStore({ pool, ...storeOptions(options) }),
      add: async (...values) => (await pool.query(add, values)).rows[0].n,
      close: () => pool.end(),
    }
  },

  async sqlite({ file, ...options }) {
    const [{ open }, { sqliteStore }] = await Promise.all([
      import('../../sqlite/programs/open.mjs'),
      import('@spillway/sqlite'),
    ])
    const counters = open(`${file}.counters`)
    counters.exec(
      'PRAGMA busy_timeout = 15000; PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS counters (name PRIMARY KEY, n)',
    )
    const add = counters.prepare(
      'INSERT INTO counters VALUES (?, ?) ON CONFLICT DO UPDATE SET n = n + excluded.n RETURNING n',
    )
    return {
      store: sqliteStore({ database: open(file), ...storeOptions(options) }),
      add: async (...values) => add.all(...values)[0].n,
    }
  },

  async custom({ host, ports, ...options }) {
    const [{ Redis }, { customStore }, { redisBackend }] = await Promise.all([
      import('ioredis'),
      import('@spillway/core'),
      import('../../custom/backends.mjs'),
    ])
    const client = new Redis(ports[0], host)
    await client.ping()
    return {
      store: customStore({ ...redisBackend(client), ...storeOptions(options) }),
      add: (name, amount) => client.incrby(name, amount),
    }
  },
}

export const connect = (settings) => libraries[settings.library](settings)
