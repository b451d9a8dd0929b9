-- Counts cost until the window ends. The state's clock counts up to that end, which is its zero.

function windowLeft()
  return monthly and require('month')(now) or align and window - now % window or window
end

function fixedWindow.begin()
  time = -windowLeft()
end

function fixedWindow.advance(elapsed)
  if time >= 0 then used = 0 end
end

function fixedWindow.steppedBack()
  if align then time = math.min(time, -windowLeft()) end
end

function fixedWindow.waitMs(cost)
  return used + cost <= limit and 0 or -time
end

function fixedWindow.charge(cost)
  used = used + cost
end

function fixedWindow.refund(cost, chargedTime, chargedUsed)
  used = used - cost
end

function fixedWindow.remaining()
  return limit - used
end

function fixedWindow.lifeMs()
  return used > 0 and -time or 0
end
