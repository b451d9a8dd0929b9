import { randomUUID } from 'node:crypto'
import { testRandomAborts } from '../http/random-aborts.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('slots in Redis', () => {
  const redis = useRedis()
  testRandomAborts(() => ({ name: randomUUID(), store: redis.store() }))
})
