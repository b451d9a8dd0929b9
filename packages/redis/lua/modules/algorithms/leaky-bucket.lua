local bucket = require('algorithms/bucket')

return {
  spacesCalls = true,
  advance = bucket.advance,
  carryOver = bucket.carryOver,
  charge = bucket.charge,
  chargeLate = bucket.chargeLate,
  lifeMs = bucket.lifeMs,

  waitMs = function(state, terms, cost)
    return math.max(bucket.fitMs(state, terms, cost), bucket.drainMs(state.used, terms.limit) - terms.maxWait)
  end,
}
