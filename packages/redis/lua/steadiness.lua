-- How long a denial stays the same but for its countdowns, if nobody touches the key. For that long the process
-- repeats it without asking Redis.
local LONGEST_STEADY_MS = 1000

function remainingAfter(elapsed)
  local timeNow, usedNow, detailNow = time, used, detail
  time = time + elapsed
  algorithm.advance(elapsed)
  local remaining = algorithm.remaining()
  time, used, detail = timeNow, usedNow, detailNow
  return math.max(0, remaining)
end

-- Shortens `steadyMs` until the usage in hand keeps its `remaining` for that long.
function steadyPart(steadyMs, remaining)
  while steadyMs > 0 do
    local later = remainingAfter(steadyMs - 1)
    -- `remaining` only rises, so what is equal at both ends is equal between them.
    if later == remaining then break end
    steadyMs = math.floor(steadyMs / 2)
  end
  return steadyMs
end
