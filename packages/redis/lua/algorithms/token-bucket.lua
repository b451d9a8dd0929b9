-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
local bucket = require('algorithms/bucket')

local tokenBucket = setmetatable({}, bucket)

local SHALLOW_CALLS = 10

function tokenBucket.waitMs(state, terms, cost)
  return math.max(0, bucket.fitMs(state, terms, cost) - terms.maxWait)
end

tokenBucket.delayMs = bucket.fitMs

tokenBucket.refillMs = bucket.fitMs

local function drainedParts(state, terms)
  return math.floor(state.time * terms.limit + 0.5)
end

function tokenBucket.sign(state, terms)
  state.used = state.used + drainedParts(state, terms)
  state.time = state.at
end

function tokenBucket.refund(state, terms, cost, receipt, charged)
  local limit, window, capacity = terms.limit, terms.window, terms.capacity
  local drained = drainedParts(state, terms)
  local byHeight = limit == charged.limit and receipt.used - drained or 0
  local byAge = state.at >= receipt.time and cost * window - (state.at - receipt.time) * limit or 0
  local undrained = math.min(state.used, math.max(byHeight, byAge))
  local later = state.used - undrained
  local queued = charged.maxWait > 0 and math.min(later, math.max(0, state.used - capacity * window)) or 0
  local freed = math.min(cost * window, undrained) - queued
  if freed <= 0 then return end
  local deep = state.used > SHALLOW_CALLS * cost * window and byHeight > cost * window
  if later > 0 and (not deep or charged.maxWait > 0) then state.time = (drained + freed) / limit end
  state.used = state.used - freed
end

return tokenBucket
