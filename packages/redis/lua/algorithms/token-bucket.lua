-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
local bucket = require('algorithms/bucket')

local tokenBucket = setmetatable({}, bucket)

function tokenBucket.waitMs(state, terms, cost)
  return math.max(0, bucket.fitMs(state, terms, cost) - terms.maxWait)
end

tokenBucket.delayMs = bucket.fitMs

tokenBucket.refillMs = bucket.fitMs

function tokenBucket.refund(state, terms, cost, receipt)
  local undrained = math.max(0, receipt.used - (state.time - receipt.time) * terms.limit)
  state.used = state.used - math.min(cost * terms.window, undrained, state.used)
end

return tokenBucket
