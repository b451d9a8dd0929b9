import { testTimelines } from '../stores/timelines.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('random timelines in Redis', () => {
  const redis = useRedis()
  testTimelines((clock) => redis.store({ clock }))
})
