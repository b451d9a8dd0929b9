-- Holds each call until the level ahead of it has drained, so that calls go on at a constant rate.
leakyBucket = extend(bucket)

function leakyBucket.waitMs(cost)
  return math.max(fitMs(cost), bucket.resetMs() - maxWait)
end

function leakyBucket.delayMs(cost)
  return bucket.resetMs()
end

function leakyBucket.remaining()
  local withinMaxWait = math.floor((maxWait * limit - used) / window) + 1
  return math.min(bucket.remaining(), withinMaxWait)
end

function leakyBucket.refillMs(units)
  local highestLevel = maxWait * limit - (units - 1) * window
  if highestLevel < 0 then return 0 end
  return math.max(fitMs(units), drainMs(used - highestLevel, limit))
end
