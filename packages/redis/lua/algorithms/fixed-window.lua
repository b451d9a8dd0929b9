-- Counts cost until the window ends. The state's clock counts up to that end, which is its zero.

-- Redis's Lua has no calendar. The rule brings the ends of three periods in a row, and `now` is in one of them.
function periodEnd()
  return now < nthPeriodEnd(0) and nthPeriodEnd(0) or now < nthPeriodEnd(1) and nthPeriodEnd(1) or nthPeriodEnd(2)
end

function nthPeriodEnd(nth)
  return listed(periodEndsAt, nth)
end

function windowLeft()
  return periodEndsAt and periodEnd() - now or align and window - now % window or window
end

-- See grants.lua.
function granted()
  return detail or 0
end

function fixedWindow.begin()
  time = -windowLeft()
end

function fixedWindow.advance(elapsed)
  if time >= 0 then used, detail = 0, detail and 0 end
end

function fixedWindow.steppedBack()
  if periodEndsAt and at - now >= window then
    time = math.min(time, -windowLeft())
  elseif align then
    time = time - (at - now) % window
  end
end

function fixedWindow.waitMs(cost)
  return cost <= limit - used + granted() and 0 or -time
end

function fixedWindow.charge(cost)
  used = used + cost
end

function fixedWindow.refund(cost, chargedTime, chargedUsed, movedDown)
  used = used - cost
end

function fixedWindow.chargeLate(charges)
  for _, late in ipairs(charges) do
    if not (align and -time > late.lifeMs + window / 2) then
      local openedLater = not align and time + window < late.agoMs
      if openedLater and granted() == 0 then time = math.max(time, -late.lifeMs) end
      used = used + late.units
    end
  end
end

function fixedWindow.remaining()
  return limit - used + granted()
end

function fixedWindow.lifeMs()
  return (used > 0 or granted() > 0) and -time or 0
end
