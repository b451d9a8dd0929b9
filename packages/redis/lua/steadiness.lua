-- How long a denial stays the same but for its countdowns, if nobody touches the key. For that long the process
-- repeats it without asking Redis. In a denied call of several keys, each key says so for its own answer.
local LONGEST_STEADY_MS = 1000

function unitsAfter(elapsed)
  local timeNow, usedNow, detailNow = time, used, detail
  time = time + elapsed
  algorithm.advance(elapsed)
  local usedUnits = algorithm.usedUnits()
  local remaining = algorithm.remaining()
  time, used, detail = timeNow, usedNow, detailNow
  return usedUnits, math.max(0, remaining)
end

-- Shortens `steadyMs` until the usage in hand keeps its `usedUnits` and `remaining` for that long.
function steadyPart(steadyMs, usedUnits, remaining)
  while steadyMs > 0 do
    local usedLater, remainingLater = unitsAfter(steadyMs - 1)
    -- Each moves only one way, so what is equal at both ends is equal between them.
    if usedLater == usedUnits and remainingLater == remaining then break end
    steadyMs = math.floor(steadyMs / 2)
  end
  return steadyMs
end
