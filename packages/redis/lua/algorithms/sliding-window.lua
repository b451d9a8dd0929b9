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

function slidingWindow.remaining()
  return limit - used
end

function slidingWindow.lifeMs()
  return used > 0 and detail:newestTime() + window - time or 0
end
