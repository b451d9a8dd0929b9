-- Holds each call until the level ahead of it has drained, so that calls go on at a constant rate.
local leakyBucket = require('algorithms/bucket')()
local drainMs, fitMs, resetMs, room = leakyBucket.drainMs, leakyBucket.fitMs, leakyBucket.resetMs, leakyBucket.remaining

function leakyBucket.waitMs(state, terms, cost)
  return math.max(fitMs(state, terms, cost), resetMs(state, terms) - terms.maxWait)
end

leakyBucket.delayMs = resetMs

function leakyBucket.remaining(state, terms)
  local withinMaxWait = math.floor((terms.maxWait * terms.limit - state.used) / terms.window) + 1
  return math.min(room(state, terms), withinMaxWait)
end

function leakyBucket.refillMs(state, terms, units)
  local highestLevel = terms.maxWait * terms.limit - (units - 1) * terms.window
  if highestLevel < 0 then return 0 end
  return math.max(fitMs(state, terms, units), drainMs(state.used - highestLevel, terms.limit))
end

return leakyBucket
