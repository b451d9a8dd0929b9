-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
local tokenBucket = require('algorithms/bucket')()
local fitMs = tokenBucket.fitMs

function tokenBucket.waitMs(state, terms, cost)
  local waitMs = fitMs(state, terms, cost) - terms.maxWait
  return waitMs > 0 and waitMs or 0
end

tokenBucket.delayMs = fitMs

function tokenBucket.refund(state, terms, cost, receipt)
  local undrained = math.min(state.used, math.max(0, receipt.used - (state.time - receipt.time) * terms.limit))
  local queued = terms.maxWait > 0 and math.max(0, state.used - math.max(undrained, terms.capacity * terms.window)) or 0
  state.used = state.used - math.max(0, math.min(cost * terms.window, undrained) - queued)
end

return tokenBucket
