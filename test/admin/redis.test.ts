import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { describeAdmin } from './suite.ts'

describeRedis('admin', () => {
  const redis = useRedis()
  describeAdmin('the Redis store', (clock) => redis.store({ clock }))
})
