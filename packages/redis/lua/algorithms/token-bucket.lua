-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
tokenBucket = extend(bucket)

function tokenBucket.waitMs(cost)
  local tooLongMs = fitMs(cost) - maxWait
  return tooLongMs > 0 and tooLongMs or 0
end

function tokenBucket.delayMs(cost)
  return fitMs(cost)
end

function tokenBucket.refillMs(units)
  return fitMs(units)
end

function tokenBucket.refund(cost, chargedTime, chargedUsed)
  local undrained = math.min(used, math.max(0, chargedUsed - (time - chargedTime) * limit))
  local queued = maxWait > 0 and math.max(0, used - math.max(undrained, capacity * window)) or 0
  used = used - math.max(0, math.min(cost * window, undrained) - queued)
end
