-- Estimates a sliding window from two aligned ones: `used` counts the current window and `detail` the previous.

function currentLeft()
  return window - time % window
end

function windowsSince(earlier)
  return math.floor(time / window) - math.floor(earlier / window)
end

function slidingWindowCounter.begin()
  time, detail = now % window, 0
end

function slidingWindowCounter.advance(elapsed)
  local passed = windowsSince(time - elapsed)
  if passed > 0 then detail, used = passed == 1 and used or 0, 0 end
end

function slidingWindowCounter.waitMs(cost)
  local left, room = currentLeft(), limit - used - cost
  if room < 0 then return left + window - math.floor((limit - cost) * window / used) end
  return detail * left <= room * window and 0 or left - math.floor(room * window / detail)
end

function slidingWindowCounter.charge(cost)
  used = used + cost
end

function slidingWindowCounter.refund(cost, chargedTime, chargedUsed, movedDown)
  local passed = windowsSince(chargedTime)
  if passed == 0 then used = used - cost end
  if passed == 1 then detail = detail - cost end
end

function slidingWindowCounter.chargeLate(charges)
  for _, late in ipairs(charges) do
    local passed = windowsSince(time - late.agoMs)
    if passed == 0 then used = used + late.units end
    if passed == 1 then detail = detail + late.units end
  end
end

function slidingWindowCounter.usedUnits()
  return used + ceil(detail * currentLeft() / window)
end

function slidingWindowCounter.remaining()
  local usedUnits = slidingWindowCounter.usedUnits()
  return limit - usedUnits
end

function slidingWindowCounter.lifeMs()
  if used > 0 then return currentLeft() + window end
  return detail > 0 and currentLeft() or 0
end
