-- Counts exactly the cost admitted less than a window ago, from a log of it.

function slidingWindow.container()
  return require('log')
end

function slidingWindow.begin()
  detail = container.new(key)
end

function slidingWindow.advance(elapsed)
  used = detail:costAfter(time - window)
end

function slidingWindow.waitMs(cost)
  if used + cost <= limit then return 0 end
  return detail:timeLeaving(limit - cost) + window - time
end

function slidingWindow.charge(cost)
  detail:add(time, cost)
  detail:dropThrough(time - window)
  used = used + cost
end

function slidingWindow.refund(cost, chargedTime, chargedUsed, movedDown)
  if chargedTime <= time - window then return end
  detail:subtract(chargedTime, cost, time - window)
  used = used - cost
end

function slidingWindow.chargeLate(charges)
  if #charges == 0 then return end
  local costs = {}
  for _, late in ipairs(charges) do
    costs[time - late.agoMs] = (costs[time - late.agoMs] or 0) + late.units
    used = used + late.units
  end
  detail:insert(costs, time - charges[1].agoMs)
  detail:dropThrough(time - window)
end

function slidingWindow.remaining()
  return limit - used
end

function slidingWindow.lifeMs()
  return used > 0 and detail:newestTime() + window - time or 0
end
