-- What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
-- `limit` parts drain each millisecond. `detail` is the overflow from a larger bucket, if any, and then the
-- gaps that refunds left: { parts, limit, ... }.

function drainMs(parts, rate)
  return parts > 0 and ceil(parts / rate) or 0
end

function fitMs(units)
  return drainMs(used - (capacity - units) * window, limit)
end

function gapsInHand()
  return detail and { unpack(detail, 3) } or {}
end

function setOverflow(parts, rate, gaps)
  detail = parts > 0 and { parts, rate, unpack(gaps) } or #gaps > 0 and gaps[1] + gaps[2] > time and { 0, 0, unpack(gaps) }
end

function bucket.advance(elapsed)
  local drained = elapsed * limit
  if drained > used then drained = used end
  used = used - drained
  if detail then setOverflow(detail[1] + drained - elapsed * math.max(limit, detail[2]), detail[2], gapsInHand()) end
end

function bucket.carryOver(fromLimit, fromCapacity)
  if detail and limit > fromLimit then setOverflow(detail[1], detail[2], {}) end
  if capacity == fromCapacity then return limit ~= fromLimit end
  local debt = limit > 0 and math.max(0, used - fromCapacity * window) or 0
  local total = used + (detail and detail[1] or 0)
  used = math.min(total, capacity * window + debt)
  setOverflow(total - used, math.max(detail and detail[2] or 0, fromLimit), gapsInHand())
  return true
end

function bucket.charge(cost)
  used = used + cost * window
end

function bucket.chargeLate(charges)
  local undrained = 0
  for _, late in ipairs(charges) do
    undrained = math.min(undrained + late.units * window, late.lifeMs * limit)
  end
  used = math.max(used, math.min(used + undrained, capacity * window))
end

function bucket.usedUnits()
  return ceil(used / window)
end

function bucket.remaining()
  return capacity - ceil(used / window)
end

function bucket.resetMs()
  return drainMs(used, limit)
end

function bucket.lifeMs()
  if not detail then return drainMs(used, limit) end
  return math.max(drainMs(used, limit), drainMs(used + detail[1], math.max(limit, detail[2])))
end
