// Keys with a long history. Each scenario builds one of `size` on `start(policy)`, which gives `{ limiter, clock }`,
// and returns the calls whose work is counted. Those resolve to what remains, which must be `remaining`.
const many = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)))

const limit = 10_000_000
const leased = (lease) => ({ algorithm: 'concurrency', limit, lease })
const slots = { ...leased('1h'), plans: { brief: leased('10m') } }

const refunds = (cost) => async (start, size) => {
  const { limiter, clock } = start({ algorithm: 'sliding-window', limit, window: '1h' })
  const decisions = await many(size, () => {
    clock.now += 2
    return limiter.consume('key', { cost: 10 })
  })
  return {
    remaining: limit - size * 10 + 20 * (10 - cost),
    async calls() {
      for (let index = 0; index < 20; index++) await decisions[Math.floor((index * size) / 40)].settle(cost)
      return (await limiter.peek('key')).remaining
    },
  }
}

const lapsed = (costOf, liveOf) => async (start, size) => {
  const { limiter, clock } = start(slots)
  const brief = await many(size, (index) => limiter.consume('key', { cost: costOf(index), plan: 'brief' }))
  const live = await many(liveOf(size), () => limiter.consume('key'))
  clock.now += 600_000
  return {
    limiter,
    remaining: limit - live.length + 1,
    async calls() {
      await limiter.consume('key', { cost: limit })
      await limiter.peek('key')
      await (await limiter.consume('key', { plan: 'brief' })).release()
      await brief.at(-1).release()
      await live[0].release()
      return (await limiter.peek('key')).remaining
    },
  }
}

const unit = () => 1
const mixed = (index) => 1 + (index % 3)
const whole = (size) => size

export const scenarios = {
  'settling lower in a long log': refunds(3),
  'refunding in a long log': refunds(0),
  'lapsed holds and one live one': lapsed(unit, unit),
  'lapsed holds of mixed costs': lapsed(mixed, unit),
  'lapsed holds and as many live ones': lapsed(unit, whole),
  async 'lapsed holds of mixed costs and as many live ones, once counted'(start, size) {
    const scenario = await lapsed(mixed, whole)(start, size)
    await scenario.limiter.peek('key')
    return scenario
  },
}
