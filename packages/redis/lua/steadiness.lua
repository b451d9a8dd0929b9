-- How long a denial stays the same but for its countdowns, if nobody touches the key. For that long the process
-- repeats it without asking Redis.
local LONGEST_MS = 1000

local function remainingAfter(usage, elapsed)
  local rule = usage.rule
  local state = { time = usage.time + elapsed, used = usage.used, detail = usage.detail }
  rule.algorithm.advance(state, rule, elapsed)
  return math.max(0, rule.algorithm.remaining(state, rule))
end

return function(usages, blockedMs)
  local steadyMs = blockedMs > 0 and math.min(blockedMs, LONGEST_MS) or LONGEST_MS
  for _, usage in ipairs(usages) do
    if usage.waitMs > 0 then steadyMs = math.min(steadyMs, usage.waitMs) end
  end
  for _, usage in ipairs(usages) do
    -- `remaining` only rises, so what is equal at both ends is equal between them.
    while steadyMs > 0 and remainingAfter(usage, steadyMs - 1) ~= usage.remaining do
      steadyMs = math.floor(steadyMs / 2)
    end
  end
  return steadyMs
end
