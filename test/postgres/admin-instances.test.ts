import { expect, onTestFinished } from 'vitest'
import { type Backend, testInstances, testSpreading } from '../admin/instances.ts'
import { usePostgres } from './fixture.ts'
import { describeRoutes, routes } from './servers.ts'

describeRoutes('admin with several instances on PostgreSQL', (route) => {
  const postgres = usePostgres(route)
  const instances = new Set<{ connection }>()
  const backend: Backend = {
    async connect({ timeout, operator }) {
      const pool = postgres.newPool()
      if (!operator) pool.on('connect', (client) => instances.add(client.on('end', () => instances.delete(client))))
      onTestFinished(() => pool.end())
      return postgres.store({ pool, timeout })
    },
    async cutConnections() {
      expect(instances.size).toBeGreaterThanOrEqual(3)
      for (const { connection } of instances) connection.stream.destroy()
    },
    freeze: () => postgres.server.freeze(),
    thaw: () => postgres.server.resume(),
    async storedBytes(name) {
      const sum = 'SELECT sum(length(body))::int AS bytes FROM spillway_usage_admin WHERE limiter = $1'
      return (await postgres.server.sql(sum, [name]))[0].bytes
    },
  }
  testSpreading(backend)
  testInstances(backend, { millionKeys: route === routes[0] })
})
