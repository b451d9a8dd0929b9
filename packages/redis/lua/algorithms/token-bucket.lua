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

function tokenBucket.refund(cost, chargedTime, chargedUsed, movedDown)
  local overflowParts, sharedLimit, gapsLeft = detail and detail[1] or 0, detail and detail[2] or 0, gapsInHand()
  local setAside = movedDown and overflowParts or 0
  local drainRate = movedDown and math.max(limit, sharedLimit) or limit
  local total = used + setAside
  local ignoredMs = #gapsLeft > 0 and require('gaps').after(gapsLeft, chargedTime + drainMs(chargedUsed, drainRate)) or 0
  local undrained = math.min(total, math.max(0, chargedUsed - (time - chargedTime - ignoredMs) * drainRate))
  local queued = maxWait > 0 and math.max(0, total - math.max(undrained, capacity * window)) or 0
  local refunded = math.max(0, math.min(cost * window, undrained) - queued)
  used = math.min(used, total - refunded)

  local jumpMs = (total > undrained or ignoredMs > 0) and math.floor(refunded / drainRate) or 0
  time = time + jumpMs
  local start = chargedTime + drainMs(chargedUsed - refunded, drainRate)
  if jumpMs > 0 then gapsLeft = require('gaps').with(gapsLeft, start, jumpMs, time) end
  setOverflow(overflowParts - math.min(setAside, refunded), sharedLimit, gapsLeft)
end
