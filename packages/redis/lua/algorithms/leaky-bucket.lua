-- Holds each call until the level ahead of it has drained, so that calls go on at a constant rate.
local bucket = require('algorithms/bucket')

local leakyBucket = setmetatable({}, bucket)

function leakyBucket.waitMs(state, terms, cost)
  return math.max(bucket.fitMs(state, terms, cost), bucket.resetMs(state, terms) - terms.maxWait)
end

leakyBucket.delayMs = bucket.resetMs

function leakyBucket.remaining(state, terms)
  local withinMaxWait = math.floor((terms.maxWait * terms.limit - state.used) / terms.window) + 1
  return math.min(bucket.remaining(state, terms), withinMaxWait)
end

function leakyBucket.refillMs(state, terms, units)
  local highestLevel = terms.maxWait * terms.limit - (units - 1) * terms.window
  if highestLevel < 0 then return 0 end
  return math.max(bucket.fitMs(state, terms, units), bucket.drainMs(state.used - highestLevel, terms.limit))
end

return leakyBucket
