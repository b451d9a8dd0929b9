import fc from 'fast-check'

export const between = (min: number, max: number) => fc.integer({ min, max })

const key = fc.constantFrom('a', 'a', 'a', 'b')
const plan = fc.constantFrom(undefined, undefined, 'first', 'second')
const cost = fc.oneof(fc.constant(1), between(0, 4), between(1, 13))
// In hundredths of a window, so that long and short windows both fill and drain.
const share = fc.oneof(between(0, 15), between(0, 40), fc.constantFrom(50, 100, 200))
const nudge = between(-1, 1)
// Counted back from the latest call that was admitted.
const back = fc.oneof(between(0, 1), between(0, 8))

const admitted = ({ decisions }, back) => decisions.filter(({ allowed, settle }) => allowed && settle).at(-1 - back)

/**
 * The kinds of step in a timeline. To add one, give how often it comes, its random `fields`, and `play(side, fields)`.
 * A side is one store's `{ limiter, clock, window, decisions, renew }`. The decisions that `play` returns are compared.
 */
export const stepKinds = {
  consume: {
    weight: 10,
    fields: { key, plan, cost },
    play: ({ limiter }, { key, plan, cost }) => limiter.consume(key, { plan, cost }),
  },
  consumeTogether: {
    weight: 2,
    fields: { calls: fc.array(fc.record({ key, plan, cost }), { minLength: 2, maxLength: 5 }) },
    play: ({ limiter }, { calls }) => Promise.all(calls.map(({ key, ...options }) => limiter.consume(key, options))),
  },
  // The same call as time passes, which is what the store's memory of denials answers.
  poll: {
    weight: 2,
    fields: { key, plan, cost, pauses: fc.array(fc.oneof(between(0, 3), between(0, 400)), { maxLength: 6 }) },
    async play({ limiter, clock }, { key, plan, cost, pauses }) {
      const decisions = []
      for (const pause of pauses) {
        clock.now += pause
        decisions.push(await limiter.consume(key, { plan, cost }))
      }
      return decisions
    },
  },
  peek: { weight: 3, fields: { key, plan }, play: ({ limiter }, { key, plan }) => limiter.peek(key, { plan }) },
  grant: {
    weight: 2,
    fields: { key, plan, units: between(1, 15), which: between(0, 2) },
    async play({ limiter }, { key, plan, units, which }) {
      const { policies } = await limiter.peek(key, { plan })
      const policy = policies[which % policies.length]?.name
      // Only a fixed window takes one.
      await limiter.grant(key, units, { plan, policy }).catch((error) => {
        if (error.code !== 'SPILLWAY_INVALID_ARGUMENT') throw error
      })
    },
  },
  reset: { weight: 1, fields: { key }, play: ({ limiter }, { key }) => limiter.reset(key) },
  settle: {
    weight: 5,
    fields: { back, cost: fc.oneof(fc.constant(0), between(0, 4), between(0, 30)) },
    play: (side, { back, cost }) => admitted(side, back)?.settle(cost),
  },
  release: { weight: 3, fields: { back }, play: (side, { back }) => admitted(side, back)?.release() },
  renew: {
    weight: 1,
    fields: { key },
    play({ limiter, renew }, { key }) {
      renew()
      // It is answered after the renewals.
      return limiter.peek(key)
    },
  },
  block: {
    weight: 1,
    fields: { key, share },
    play: ({ limiter, window }, { key, share }) => limiter.block(key, 1 + Math.round((share * window) / 200)),
  },
  unblock: { weight: 2, fields: { key }, play: ({ limiter }, { key }) => limiter.unblock(key) },
  wait: {
    weight: 6,
    fields: { share, nudge },
    play({ clock, window }, { share, nudge }) {
      clock.now += Math.max(0, Math.round((share * window) / 100) + nudge)
    },
  },
  stepBack: {
    weight: 1,
    fields: { share },
    play({ clock, window }, { share }) {
      clock.now -= Math.ceil((share * window) / 100)
    },
  },
}

export const steps = fc.oneof(
  ...Object.entries(stepKinds).map(([kind, { weight, fields }]) => ({
    weight,
    arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
  })),
)
