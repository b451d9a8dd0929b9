-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
local bucket = require('algorithms/bucket')

local tokenBucket = setmetatable({}, bucket)

function tokenBucket.waitMs(state, terms, cost)
  return math.max(0, bucket.fitMs(state, terms, cost) - terms.maxWait)
end

tokenBucket.delayMs = bucket.fitMs

tokenBucket.refillMs = bucket.fitMs

function tokenBucket.refund(state, terms, cost, receipt)
  local undrained = math.min(state.used, math.max(0, receipt.used - (state.time - receipt.time) * terms.limit))
  local queued = terms.maxWait > 0 and math.max(0, state.used - math.max(undrained, terms.capacity * terms.window)) or 0
  state.used = state.used - math.max(0, math.min(cost * terms.window, undrained) - queued)
end

return tokenBucket
