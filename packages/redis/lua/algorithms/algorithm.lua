-- What an algorithm does unless it says otherwise. The core's algorithms/algorithm.ts describes the methods. Here they
-- work on the usage and the rule in hand, and `algorithm.name()` calls the method of that rule's algorithm.

-- The module that keeps a detail too large for the record.
function default.container()
  return false
end

function default.begin()
end

function default.steppedBack()
end

function default.carryOver(fromLimit, fromCapacity)
  return false
end

function default.delayMs(cost)
  return 0
end

function default.refund(cost, chargedTime, chargedUsed, movedDown)
end

function default.chargeLate(charges)
end

function default.usedUnits()
  return used
end

function default.refillMs(units)
  local waitMs = algorithm.waitMs(units)
  return waitMs
end

function default.resetMs()
  local lifeMs = algorithm.lifeMs()
  return lifeMs
end
